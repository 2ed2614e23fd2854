// Whether two timings differ. Both tests would rather say nothing than raise a false alarm.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "harness/results/row.h"

namespace slotbench::results {

enum class Change : uint8_t { kBetter, kSame, kInconclusive, kWorse };

struct TimedChange {
  Change change;
  std::string remark;
};

// For a row of each of two runs. `threshold` is a fraction.
TimedChange JudgeSeparateRuns(const Results& old_run, const Row& old_row, const Results& new_run,
                              const Row& new_row, double threshold);

inline constexpr int kPairedRounds = 12;

// For the ratios, new over old, of rounds in which the two builds took turns.
TimedChange JudgePairs(const std::vector<double>& ratios, double threshold);

}  // namespace slotbench::results
