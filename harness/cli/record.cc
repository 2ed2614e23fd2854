#include "harness/cli/record.h"

#include <algorithm>

#include "cycle_model/estimate.h"

namespace slotbench::cli {
namespace {

double Median(std::vector<double> values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

// One clock serves all variants of a run, so that their cycles are in the ratio of their times.
double RunHertz(const std::map<std::string, Outcome>& outcomes) {
  std::vector<double> clocks;
  for (const auto& [variant, outcome] : outcomes) {
    for (const TimingSample& sample : outcome.samples) clocks.push_back(sample.hertz);
  }
  return clocks.empty() ? 0 : Median(clocks);
}

// Noise only ever adds time, so the fastest sample is the figure.
TimedFigures Summarise(const std::vector<TimingSample>& samples, double hertz, double units) {
  const TimingSample& fastest = *std::ranges::min_element(samples, {}, &TimingSample::seconds);
  std::vector<double> seconds(samples.size());
  std::ranges::transform(samples, seconds.begin(), &TimingSample::seconds);
  return {.nanoseconds = fastest.seconds * 1e9 / units,
          .cycles = fastest.cycles.value_or(fastest.seconds * hertz) / units,
          .counted = fastest.cycles.has_value(),
          .hertz = hertz,
          .spread = Median(seconds) / fastest.seconds - 1,
          .samples = static_cast<int>(samples.size())};
}

ModelledFigures Model(const model::Profile& profile, const model::Machine& machine,
                      model::Policy policy, double units) {
  const model::Estimate estimate = model::EstimateCycles(profile, machine, policy);
  ModelledFigures figures{
      .machine = machine.name,
      .machine_hash = machine.hash,
      .instructions = estimate.instructions / units,
      .ops = estimate.demand.ops(),
      .formula = estimate.formula / units,
      .bound = estimate.bound / units,
      .bottleneck = estimate.bottleneck,
      .cycles = estimate.cycles ? std::optional(*estimate.cycles / units) : std::nullopt,
      .schedule =
          profile.machine_code ? "" : std::string(model::kPolicyNames[static_cast<size_t>(policy)]),
      .fits = estimate.memory.fits,
      .memory_bytes = estimate.memory.bytes / units,
      .megahertz = machine.megahertz,
      .watts = machine.watts};
  for (double& count : figures.ops) count /= units;
  return figures;
}

void AddRecords(const Job& job, const JobResult& result, model::Policy policy,
                std::vector<Record>& records) {
  const double hertz = RunHertz(result.outcomes);
  for (const VariantInfo& variant : job.kernel.variants) {
    const Outcome& outcome = result.outcomes.at(variant.name);
    Record record;
    record.kernel = job.kernel.name;
    record.variant = variant.name;
    record.target = job.target.name;
    record.isa = variant.peer ? "" : variant.plain ? "C++" : job.isa;
    record.case_info = outcome.last_case;
    record.verdict = outcome.verdict;
    record.reason = outcome.reason;
    const double units = outcome.last_case.Units();
    if (HasFigures(outcome.verdict) && !outcome.samples.empty()) {
      record.timed = Summarise(outcome.samples, hertz, units);
    }
    if (!HasFigures(outcome.verdict) || !outcome.profile) {
      records.push_back(record);
      continue;
    }
    for (const model::Machine& machine : result.machines) {
      Record& row = records.emplace_back(record);
      try {
        row.modelled = Model(*outcome.profile, machine, policy, units);
      } catch (const model::MachineError& error) {
        row.verdict = Verdict::kUncosted;
        row.reason = error.what();
      }
    }
  }
}

}  // namespace

std::vector<Record> MakeRecords(const Measurement& measurement, model::Policy policy) {
  std::vector<Record> records;
  for (size_t i = 0; i < measurement.results.size(); ++i) {
    AddRecords(measurement.plan.jobs[i], measurement.results[i], policy, records);
  }
  return records;
}

}  // namespace slotbench::cli
