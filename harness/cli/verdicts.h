// What `run` and `check` make of the outcomes.
#pragma once

#include <fmt/core.h>

#include <algorithm>

#include "harness/cli/errors.h"
#include "harness/cli/plan.h"
#include "harness/cli/runner_session.h"

namespace slotbench::cli {

constexpr ExitStatus StatusOf(Verdict verdict) {
  if (verdict == Verdict::kWrong) return ExitStatus::kWrongResult;
  if (verdict == Verdict::kUncosted) return ExitStatus::kBadUsage;
  return verdict == Verdict::kFailed ? ExitStatus::kTargetFailed : ExitStatus::kSuccess;
}

inline ExitStatus ReportUnavailable(const Plan& plan) {
  std::fflush(stdout);
  for (const auto& [target, reason] : plan.unavailable) {
    fmt::print(stderr, "slotbench: target {} is unavailable: {}\n", target, reason);
  }
  return plan.unavailable.empty() ? ExitStatus::kSuccess : ExitStatus::kTargetFailed;
}

// How long a runner may be silent: two minutes for each million pixels, or part of the first.
inline double PatienceSeconds(const Selection& selection, Size size) {
  return selection.timeout_seconds.value_or(120 * std::max(1.0, 1e-6 * size.width * size.height));
}

}  // namespace slotbench::cli
