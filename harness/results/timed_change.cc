#include "harness/results/timed_change.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace slotbench::results {
namespace {

constexpr int kLeastSamples = 10;
constexpr double kMostSpread = 0.03;
// Where its pages lie, and what its neighbours do to the shared cache, can slow one kernel through
// the whole of a steady run.
constexpr double kSteadyRunsDiffer = 0.25;

std::string Unsteadiness(const Timing& timing) {
  if (timing.clock_moved) return "the clock moved";
  if (timing.samples < kLeastSamples) return fmt::format("only {} samples", timing.samples);
  if (timing.spread > kMostSpread) return fmt::format("a spread of {:.0f}%", 100 * timing.spread);
  return "";
}

// A variant that was timed in turn with this one, and came out the same in both runs, shows that
// the machine was in the same state.
bool HasControl(const Results& old_run, const Results& new_run, const Row& row) {
  return std::ranges::any_of(new_run.RunWith(row), [&](const Row* other) {
    const Row* before = old_run.FindSameJob(*other);
    return other->timing && before != nullptr && before->timing &&
           std::abs(other->timing->cycles - before->timing->cycles) <=
               kMostSpread * before->timing->cycles;
  });
}

}  // namespace

TimedChange JudgeSeparateRuns(const Results& old_run, const Row& old_row, const Results& new_run,
                              const Row& new_row, double threshold) {
  const Timing& before = *old_row.timing;
  const Timing& after = *new_row.timing;
  if (before.cpu != after.cpu || before.source != after.source) {
    return {Change::kInconclusive, "another processor or clock"};
  }
  for (const std::string& cause : {Unsteadiness(before), Unsteadiness(after)}) {
    if (!cause.empty()) return {Change::kInconclusive, cause};
  }
  if (std::abs(after.cycles - before.cycles) <= threshold * before.cycles)
    return {Change::kSame, ""};
  const auto [least, most] = std::minmax(before.cycles, after.cycles);
  if (most <= least * (1 + std::max(threshold, kSteadyRunsDiffer))) {
    return {Change::kInconclusive, "separate runs can differ by as much"};
  }
  if (!HasControl(old_run, new_run, new_row)) {
    return {Change::kInconclusive, "no variant beside it stayed the same"};
  }
  return {after.cycles > before.cycles ? Change::kWorse : Change::kBetter, ""};
}

// A sign test. If the true change is no more than the threshold, all twelve rounds pass it once in
// 4,096 comparisons at most, and for unchanged code far more rarely.
TimedChange JudgePairs(const std::vector<double>& ratios, double threshold) {
  const auto slower = std::ranges::count_if(ratios, [&](double r) { return r > 1 + threshold; });
  const auto faster = std::ranges::count_if(ratios, [&](double r) { return r < 1 - threshold; });
  const std::string remark = fmt::format("slower in {} and faster in {} of {} paired rounds",
                                         slower, faster, ratios.size());
  if (std::ssize(ratios) < kPairedRounds) return {Change::kInconclusive, remark};
  if (slower == std::ssize(ratios)) return {Change::kWorse, remark};
  if (faster == std::ssize(ratios)) return {Change::kBetter, remark};
  return {4 * slower <= std::ssize(ratios) ? Change::kSame : Change::kInconclusive, remark};
}

}  // namespace slotbench::results
