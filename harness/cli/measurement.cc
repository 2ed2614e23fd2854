#include "harness/cli/measurement.h"

#include <fmt/core.h>

#include "cycle_model/hash.h"
#include "harness/cli/job_pool.h"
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

}  // namespace

Work PlanWork(const MeasureOptions& options, const Machines& machines) {
  Selection selection = options.selection;
  Suite suite = OpenPlacedSuite(selection);
  selection.targets = machines.TargetsFor(suite, selection.targets);
  Work work{MakePlan(selection, std::move(suite)), LoadFrames(options.files, selection.size),
            selection.variants.empty() ? "command run\n" : "command run\nforce\n"};
  if (work.frames.images.size() == 1) DropStereoJobs(selection, work.plan);
  return work;
}

void AddProfiles(const Job& job, const Machines& machines, const std::string& request,
                 double patience_seconds, JobResult& result) {
  std::vector<std::string> variants;
  std::string processor;
  for (const VariantInfo& variant : job.kernel.variants) {
    const Outcome& outcome = result.outcomes.at(variant.name);
    // A peer might choose other code under QEMU.
    if (variant.peer || !HasFigures(outcome.verdict)) continue;
    variants.push_back(variant.name);
    processor = outcome.processor.name;
  }
  result.machines = machines.For(job.target, processor);
  if (result.machines.empty()) return;
  for (auto& [name, outcome] :
       RunVariants(job.target.Profiled(), request, variants, patience_seconds)) {
    if (HasFigures(outcome.verdict)) {
      result.outcomes[name].profile = std::move(outcome.profile);
    } else {
      outcome.reason = "under QEMU, " + outcome.reason;
      result.outcomes[name] = std::move(outcome);
    }
  }
}

Measurement Measure(const MeasureOptions& options) {
  const Machines machines(options.machines);
  const Work work = PlanWork(options, machines);
  Measurement measurement{
      work.plan, work.frames.description, {}, model::Hash(work.frames.Request())};
  const std::vector<Job>& jobs = measurement.plan.jobs;
  for (const Job& job : jobs) measurement.results.push_back({{}, machines.For(job.target)});

  const std::string common = work.request + work.frames.Request();
  const GreyImage& frame = work.frames.images[0];
  const double patience = PatienceSeconds(options.selection, {frame.width, frame.height});
  ForEachJob(jobs, true, [&](size_t index) {
    const Job& job = jobs[index];
    const std::string request = job.Request() + common;
    JobResult& result = measurement.results[index];
    result.outcomes = RunVariants(job.target.timed ? job.target : job.target.Profiled(), request,
                                  job.VariantNames(), patience);
    if (job.target.timed) AddProfiles(job, machines, request, patience, result);
  });
  return measurement;
}

}  // namespace slotbench::cli
