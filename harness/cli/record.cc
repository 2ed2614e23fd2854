#include "harness/cli/record.h"

#include <algorithm>
#include <numeric>

#include "cycle_model/bounds.h"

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

ModelledFigures Model(const model::Profile& profile, const model::Machine& machine, double units) {
  const model::Demand demand = model::DemandOf(profile, machine);
  const model::Demand::Limit bound = demand.Tightest();
  ModelledFigures figures{
      .machine = machine.name,
      .machine_hash = machine.hash,
      .instructions = std::accumulate(demand.ops().begin(), demand.ops().end(), 0.0) / units,
      .ops = demand.ops(),
      .formula = demand.Tightest(machine.vector_slots).cycles / units,
      .bound = bound.cycles / units,
      .bottleneck = machine.NameOf(bound.resources)};
  for (double& count : figures.ops) count /= units;
  return figures;
}

void AddFigures(const Outcome& outcome, double hertz, const model::Machine* machine,
                Record& record) {
  const auto units = static_cast<double>(std::max<int64_t>(outcome.last_case.units, 1));
  try {
    if (outcome.profile && machine != nullptr)
      record.modelled = Model(*outcome.profile, *machine, units);
    if (!outcome.samples.empty()) record.timed = Summarise(outcome.samples, hertz, units);
  } catch (const model::MachineError& error) {
    record.verdict = Verdict::kFailed;
    record.reason = error.what();
  }
}

}  // namespace

std::vector<Record> MakeRecords(const Job& job, const std::map<std::string, Outcome>& outcomes,
                                const model::Machine* machine) {
  const double hertz = RunHertz(outcomes);
  std::vector<Record> records;
  for (const VariantInfo& variant : job.kernel.variants) {
    const Outcome& outcome = outcomes.at(variant.name);
    Record& record = records.emplace_back();
    record.kernel = job.kernel.name;
    record.variant = variant.name;
    record.target = job.target.name;
    record.isa = variant.peer ? "" : variant.plain ? "C++" : job.isa;
    record.case_info = outcome.last_case;
    record.verdict = outcome.verdict;
    record.reason = outcome.reason;
    if (outcome.verdict == Verdict::kExact || outcome.verdict == Verdict::kUnchecked) {
      AddFigures(outcome, hertz, machine, record);
    }
  }
  return records;
}

}  // namespace slotbench::cli
