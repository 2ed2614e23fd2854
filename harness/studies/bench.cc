#include "harness/studies/bench.h"

#include <fmt/core.h>

#include <algorithm>

#include "harness/cli/energy.h"
#include "harness/cli/installation.h"
#include "harness/cli/job_pool.h"
#include "harness/cli/verdicts.h"

namespace slotbench::studies {
namespace {

// Adds a later round's samples to those of the first. A failure in any round stands.
void MergeRound(std::map<std::string, cli::Outcome> round, cli::JobResult& result) {
  for (auto& [variant, outcome] : round) {
    const auto earlier = result.outcomes.find(variant);
    if (earlier != result.outcomes.end()) {
      if (!HasFigures(earlier->second.verdict)) continue;
      const std::vector<cli::TimingSample>& samples = earlier->second.samples;
      outcome.samples.insert(outcome.samples.end(), samples.begin(), samples.end());
    }
    result.outcomes[variant] = std::move(outcome);
  }
}

}  // namespace

std::filesystem::path StudySuite() { return cli::ToolsDirectory() / "studies"; }

Bench::Bench(const Options& options, const std::string& usual_target,
             const std::filesystem::path& suite)
    : options_(options), machines_(options.measure.machines) {
  cli::Selection& selection = options_.measure.selection;
  selection.suite = suite;
  if (selection.targets.empty() && selection.device.url.empty() && selection.board.empty() &&
      options.measure.machines.empty()) {
    selection.targets = {usual_target};
  }
  cli::Suite placed = cli::OpenPlacedSuite(selection);
  selection.targets = machines_.TargetsFor(placed, selection.targets);
  if (selection.targets.size() != 1 || options.measure.machines.size() > 1) {
    throw cli::UsageError("this study takes one target and one machine");
  }
  plan_ = MakePlan(selection, std::move(placed));
  for (const auto& [name, reason] : plan_.unavailable) {
    throw cli::Failure(cli::ExitStatus::kTargetFailed,
                       fmt::format("target {} is unavailable: {}", name, reason));
  }
}

cli::Job Bench::JobOf(const Experiment& experiment) const {
  const auto declared = std::ranges::find(plan_.jobs, experiment.kernel,
                                          [](const cli::Job& job) { return job.kernel.name; });
  if (declared == plan_.jobs.end()) {
    throw cli::Failure(cli::ExitStatus::kTargetFailed,
                       fmt::format("{} is not built for {}; see docs/studies.md", experiment.kernel,
                                   target().name));
  }
  cli::Job job = *declared;
  job.settings = experiment.settings;
  std::erase_if(job.kernel.variants, [&](const cli::VariantInfo& variant) {
    return std::ranges::count(experiment.variants, variant.name) == 0;
  });
  return job;
}

std::vector<Costs> Bench::RunRounds(const std::vector<Experiment>& experiments, int rounds) {
  std::vector<cli::Job> jobs;
  for (int round = 0; round < rounds; ++round) {
    for (const Experiment& experiment : experiments) jobs.push_back(JobOf(experiment));
  }
  std::vector<cli::JobResult> results(experiments.size());
  std::vector<Costs> costs(experiments.size());
  cli::ForEachJob(jobs, true, [&](size_t turn) {
    const cli::Job& job = jobs[turn];
    const size_t index = turn % experiments.size();
    const Experiment& experiment = experiments[index];
    const cli::GreyImage& frame = experiment.frames->images[0];
    const std::string request = job.Request() + "command run\nforce\nsamples 3\n" +
                                experiment.conditions.Request() + experiment.frames->Request();
    cli::JobResult& result = results[index];
    MergeRound(
        RunVariants(job.target.timed ? job.target : job.target.Profiled(), request,
                    job.VariantNames(),
                    PatienceSeconds(options_.measure.selection, {frame.width, frame.height})),
        result);
    if (turn + experiments.size() < jobs.size()) return;
    result.machines = machines_.For(job.target, result.outcomes.begin()->second.processor.name);
    cli::Measurement measurement;
    measurement.plan.jobs = {job};
    measurement.results.push_back(std::move(result));
    for (cli::Record& record : MakeRecords(measurement, options_.measure.policy)) {
      costs[index][record.variant] = record;
    }
  });
  for (const Costs& rows : costs) {
    for (const auto& [variant, record] : rows) last_ = record.Cycles() ? record : last_;
  }
  return costs;
}

std::vector<Costs> Bench::Try(const std::vector<Experiment>& experiments) {
  return RunRounds(experiments, 1);
}

std::vector<Costs> Bench::Run(const std::vector<Experiment>& experiments) {
  std::vector<Costs> costs = RunRounds(experiments, modelled() || options_.quick ? 1 : 3);
  for (const Costs& rows : costs) {
    for (const auto& [variant, record] : rows) {
      if (record.Cycles()) continue;
      throw cli::Failure(
          Worse(StatusOf(record.verdict), cli::ExitStatus::kBadUsage),
          fmt::format("{} {} on {} at {} gave no cycles: {}", record.kernel, variant, record.target,
                      record.case_info.Describe(),
                      record.reason.empty() ? "its machine has only a bound" : record.reason));
    }
  }
  return costs;
}

double Bench::Watts() const {
  if (options_.watts) return *options_.watts;
  if (last_.watts) return *last_.watts;
  throw cli::UsageError(
      fmt::format("the power of {} is not known; give --power WATTS", target().name));
}

std::string Bench::Describe() const {
  if (last_.timed) {
    return fmt::format("{}: {} cycles of {}", last_.device.empty() ? last_.target : last_.device,
                       last_.timed->counted ? "measured" : "calibrated",
                       last_.timed->processor.name);
  }
  if (!last_.modelled) return target().name;
  const std::optional<double> clock = last_.modelled->megahertz;
  return fmt::format("{}: modelled cycles of {}{}", last_.target, last_.modelled->machine,
                     clock ? fmt::format(" at {} MHz", *clock) : "");
}

double CyclesPerUnit(const cli::Record& record) { return record.Cycles().value(); }

double CyclesPerFrame(const cli::Record& record) {
  return CyclesPerUnit(record) * record.case_info.Units();
}

double Seconds(const cli::Record& record) {
  if (const std::optional<double> seconds = SecondsPerFrame(record)) return *seconds;
  throw cli::UsageError(fmt::format(
      "the clock of {} is not known; give a --machine file that has megahertz", record.target));
}

}  // namespace slotbench::studies
