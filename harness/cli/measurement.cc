#include "harness/cli/measurement.h"

#include <fmt/core.h>

#include "harness/cli/job_pool.h"
#include "harness/cli/machines.h"
#include "harness/cli/verdicts.h"

namespace slotbench::cli {
namespace {

// One image serves only the kernels that need no second.
void DropStereoJobs(const Selection& selection, Plan& plan) {
  const auto needs_pair = [](const Job& job) { return job.kernel.needs_pair; };
  const auto first = std::ranges::find_if(plan.jobs, needs_pair);
  if (first == plan.jobs.end()) return;
  if (!selection.kernels.empty() || std::ranges::all_of(plan.jobs, needs_pair)) {
    throw UsageError(fmt::format("{} needs two images; give --left and --right in place of --image",
                                 first->kernel.name));
  }
  std::erase_if(plan.jobs, needs_pair);
}

// Runs what was timed again under the target's profiler. A peer might choose other code there.
void AddProfiles(const Job& job, const std::string& request, double patience_seconds,
                 std::map<std::string, Outcome>& outcomes) {
  std::vector<std::string> variants;
  for (const VariantInfo& variant : job.kernel.variants) {
    const Outcome& outcome = outcomes.at(variant.name);
    if (!variant.peer && HasFigures(outcome.verdict)) variants.push_back(variant.name);
  }
  Target profiled = job.target;
  profiled.launcher = job.target.profiler;
  for (auto& [name, outcome] : RunVariants(profiled, request, variants, patience_seconds)) {
    if (HasFigures(outcome.verdict)) {
      outcomes[name].profile = std::move(outcome.profile);
    } else {
      outcome.reason = "under QEMU, " + outcome.reason;
      outcomes[name] = std::move(outcome);
    }
  }
}

}  // namespace

Measurement Measure(const MeasureOptions& options) {
  const Machines machines(options.machines);
  Selection selection = options.selection;
  selection.targets = machines.TargetsFor(OpenSuite(selection.suite), selection.targets);
  Measurement measurement{MakePlan(selection), "", {}};
  const Frames frames = LoadFrames(options.files, selection.size);
  if (frames.images.size() == 1) DropStereoJobs(selection, measurement.plan);
  measurement.input = frames.description;
  const std::vector<Job>& jobs = measurement.plan.jobs;
  for (const Job& job : jobs) measurement.results.push_back({{}, machines.For(job.target)});

  const std::string common = fmt::format(
      "command run\n{}{}", selection.variants.empty() ? "" : "force\n", frames.Request());
  const double patience =
      PatienceSeconds(selection, {frames.images[0].width, frames.images[0].height});
  ForEachJob(jobs, true, [&](size_t index) {
    const Job& job = jobs[index];
    const std::string request = job.Request() + common;
    auto& outcomes = measurement.results[index].outcomes;
    outcomes = RunVariants(job.target, request, job.VariantNames(), patience);
    if (!job.target.profiler.empty()) AddProfiles(job, request, patience, outcomes);
  });
  return measurement;
}

}  // namespace slotbench::cli
