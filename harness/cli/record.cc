#include "harness/cli/record.h"

#include <algorithm>

#include "cycle_model/estimate.h"
#include "harness/cli/loop_view.h"

namespace slotbench::cli {
namespace {

double Quantile(std::vector<double> values, double fraction) {
  if (values.empty()) return 0;
  const auto place =
      values.begin() + static_cast<int>(fraction * static_cast<double>(values.size()));
  std::ranges::nth_element(values, place);
  return *place;
}

// One clock serves all variants of a run, so that their cycles are in the ratio of their times.
struct RunClock {
  double hertz = 0;
  double reported_hertz = 0;
  std::optional<std::array<double, 2>> moved;
};

RunClock ClockOf(const std::map<std::string, Outcome>& outcomes) {
  std::vector<double> measured;
  std::vector<double> reported;
  for (const auto& [variant, outcome] : outcomes) {
    for (const TimingSample& sample : outcome.samples) {
      measured.push_back(sample.hertz);
      reported.push_back(sample.reported_hertz);
    }
  }
  RunClock clock{Quantile(measured, 0.5), Quantile(reported, 0.5), std::nullopt};
  // A few stray readings are an interruption, or a governor waking up, and change no figure.
  constexpr double kSteady = 1.05;
  for (const std::vector<double>& readings : {reported, measured}) {
    const std::array range{Quantile(readings, 0.1), Quantile(readings, 0.9)};
    if (range[1] > kSteady * range[0]) clock.moved = range;
  }
  return clock;
}

// Noise only ever adds time, so the fastest sample is the figure.
TimedFigures Summarise(const Outcome& outcome, const RunClock& clock, double units) {
  const std::vector<TimingSample>& samples = outcome.samples;
  const bool counted =
      std::ranges::all_of(samples, [](const auto& one) { return one.cycles.has_value(); });
  std::vector<double> cycles(samples.size());
  std::ranges::transform(samples, cycles.begin(), [&](const TimingSample& sample) {
    return counted ? *sample.cycles : sample.seconds * clock.hertz;
  });
  const double fewest = std::ranges::min(cycles);
  return {
      .cycles = fewest / units,
      .counted = counted,
      .spread = Quantile(cycles, 0.5) / fewest - 1,
      .samples = static_cast<int>(samples.size()),
      .processor = outcome.processor,
      .nanoseconds = std::ranges::min(samples, {}, &TimingSample::seconds).seconds * 1e9 / units,
      .hertz = clock.hertz,
      .reported_hertz = clock.reported_hertz,
      .clock_moved = clock.moved};
}

ModelledFigures Model(const model::Profile& profile, const model::Machine& machine,
                      model::Policy policy, double units, bool with_loops) {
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
      .megahertz = machine.megahertz};
  for (double& count : figures.ops) count /= units;
  for (const model::ResourceSet set : estimate.demand.Sets()) {
    figures.slots[machine.NameOf(set)] = estimate.demand.Load(set) / units;
  }
  if (with_loops) figures.loops = HotLoopViews(estimate, machine, 2);
  return figures;
}

void AddRecords(const Job& job, const JobResult& result, model::Policy policy,
                std::vector<Record>& records) {
  const RunClock clock = ClockOf(result.outcomes);
  for (const VariantInfo& variant : job.kernel.variants) {
    const Outcome& outcome = result.outcomes.at(variant.name);
    Record record;
    record.kernel = job.kernel.name;
    record.variant = variant.name;
    record.target = job.target.name;
    record.device = job.target.device;
    record.isa = variant.peer ? "" : variant.plain ? "C++" : job.isa;
    record.case_info = outcome.last_case;
    record.verdict = outcome.verdict;
    record.reason = outcome.reason;
    const double units = outcome.last_case.Units();
    if (HasFigures(outcome.verdict) && !outcome.samples.empty()) {
      record.timed = Summarise(outcome, clock, units);
    }
    if (HasFigures(outcome.verdict)) record.pmu_count = outcome.pmu_count / units;
    if (!HasFigures(outcome.verdict) || !outcome.profile) {
      if (record.timed && !result.machines.empty()) record.watts = result.machines[0].watts;
      records.push_back(record);
      continue;
    }
    for (const model::Machine& machine : result.machines) {
      Record& row = records.emplace_back(record);
      row.watts = machine.watts;
      try {
        row.modelled =
            Model(*outcome.profile, machine, policy, units, !variant.plain && !variant.peer);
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
