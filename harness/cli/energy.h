// Energy is not measured. It is estimated as time multiplied by a constant power.
#pragma once

#include <optional>

#include "harness/cli/record.h"

namespace slotbench::cli {

constexpr double EstimateJoules(double seconds, double watts) { return seconds * watts; }

// A frame is one call of the kernel. Cycles with no time of their own run at the machine's clock.
inline std::optional<double> SecondsPerFrame(const Record& record) {
  const double units = record.case_info.Units();
  if (record.timed && record.timed->nanoseconds > 0) return record.timed->nanoseconds * units / 1e9;
  if (!record.Cycles() || !record.modelled || !record.modelled->megahertz) return std::nullopt;
  return *record.Cycles() * units / (*record.modelled->megahertz * 1e6);
}

inline std::optional<double> JoulesPerFrame(const Record& record) {
  const std::optional<double> seconds = SecondsPerFrame(record);
  if (!seconds || !record.watts) return std::nullopt;
  return EstimateJoules(*seconds, *record.watts);
}

}  // namespace slotbench::cli
