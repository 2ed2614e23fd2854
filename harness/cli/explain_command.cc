// `explain`: where a kernel's modelled cycles go.

#include <fmt/core.h>

#include <algorithm>

#include "cycle_model/estimate.h"
#include "harness/cli/commands.h"
#include "harness/cli/loop_view.h"
#include "harness/cli/machines.h"
#include "harness/cli/source_lines.h"
#include "harness/cli/text_table.h"
#include "harness/cli/verdicts.h"

namespace slotbench::cli {
namespace {

struct Subject {
  const model::Profile& profile;
  const model::Machine& machine;
  model::Policy policy;
  double units;

  std::string PerUnit(double total) const { return Figure(total / units); }
};

std::string Steps(const model::Estimate& estimate, const Subject& subject) {
  const model::Machine& machine = subject.machine;
  TextTable table("lrr");
  table.Add({"  formula", "", subject.PerUnit(estimate.formula)},
            machine.NameOf(estimate.demand.Tightest(machine.vector_slots).resources));
  double reached = estimate.formula;
  const auto step = [&](const std::string& name, double cycles, const std::string& remark) {
    table.Add({"  " + name, "+" + subject.PerUnit(cycles - reached), subject.PerUnit(cycles)},
              remark);
    reached = cycles;
  };
  step("scalar slot and units", estimate.issue_bound,
       machine.NameOf(estimate.demand.Tightest().resources));
  if (!estimate.cycles) return table.Render();

  double apart = 0;
  for (const model::BlockEstimate& block : estimate.blocks) apart += block.demand.Tightest().cycles;
  model::Machine roomy = machine;
  roomy.registers = 1 << 20;
  const double compute = *estimate.compute_cycles;
  const double unspilled =
      *model::EstimateCycles(subject.profile, roomy, subject.policy).compute_cycles;
  step("uneven loops", apart, "one loop cannot use the slots that another leaves idle");
  step("latency", std::min(unspilled, compute),
       "stalls, whole cycles, and each loop's fill and drain");
  if (!subject.profile.machine_code)
    step("spills", compute, "and the overlap that more registers would allow");
  if (machine.memory.empty()) return table.Render();

  const model::MemoryLevel& largest = machine.memory.back();
  const std::optional<bool> fits = estimate.memory.fits;
  step(fits ? "DMA" : "cache misses", *estimate.cycles,
       fmt::format("{} bytes move beyond {} KB of {}{}", subject.PerUnit(estimate.memory.bytes),
                   largest.kilobytes, largest.name,
                   !fits   ? ""
                   : *fits ? "; the kernel fits"
                           : "; the kernel does not fit"));
  return table.Render();
}

std::string Sensitivity(double cycles, const Subject& subject) {
  const auto scaled = [&](double factor) {
    const model::Machine machine = model::ScaleAssumed(subject.machine, factor);
    const double moved = *model::EstimateCycles(subject.profile, machine, subject.policy).cycles;
    return fmt::format("{} ({:+.0f}%)", subject.PerUnit(moved), 100 * (moved / cycles - 1));
  };
  return fmt::format("With the assumed costs halved: {}; doubled: {}.\n", scaled(0.5), scaled(2));
}

void Print(const Job& job, const std::string& variant, const Outcome& outcome,
           const model::Machine& machine, const ExplainOptions& options) {
  const Subject subject{*outcome.profile, machine, options.measure.policy,
                        outcome.last_case.Units()};
  const model::Estimate estimate = model::EstimateCycles(subject.profile, machine, subject.policy);
  fmt::print("{} {} on {}, {}, machine {}\n\n", job.kernel.name, variant, job.target.name,
             outcome.last_case.Describe(), machine.name);
  for (const std::string& loop : HotLoopViews(estimate, machine, options.loops)) {
    fmt::print("{}\n", loop);
  }
  fmt::print("From the formula to {} per {}:\n{}", estimate.cycles ? "cycles" : "the bound",
             outcome.last_case.unit, Steps(estimate, subject));
  if (estimate.cycles) fmt::print("{}", Sensitivity(*estimate.cycles, subject));
}

// Unless told otherwise: the `tuned` variant if there is one, on the VLIW.
MeasureOptions WithDefaults(MeasureOptions options) {
  Selection& selection = options.selection;
  if (selection.targets.empty() && options.machines.empty()) selection.targets = {"ev6x"};
  selection.targets =
      Machines(options.machines).TargetsFor(OpenSuite(selection.suite), selection.targets);
  for (const Job& job : MakePlan(selection).jobs) {
    if (job.target.code.empty()) {
      throw UsageError(fmt::format(
          "target {} is timed but not profiled, so there is nothing to explain", job.target.name));
    }
    if (selection.variants.empty() && std::ranges::count(job.VariantNames(), "tuned") != 0) {
      selection.variants = {"tuned"};
    }
  }
  return options;
}

}  // namespace

ExitStatus Explain(const ExplainOptions& options) {
  Measurement measurement = Measure(WithDefaults(options.measure));
  ExitStatus status = ExitStatus::kSuccess;
  const char* separator = "";
  for (size_t i = 0; i < measurement.results.size(); ++i) {
    const Job& job = measurement.plan.jobs[i];
    for (const std::string& variant : job.VariantNames()) {
      Outcome& outcome = measurement.results[i].outcomes.at(variant);
      status = Worse(status, StatusOf(outcome.verdict));
      if (!HasFigures(outcome.verdict) || !outcome.profile) {
        fmt::print("{}{} on {} has no profile: {}\n", std::exchange(separator, "\n"), variant,
                   job.target.name, outcome.reason.empty() ? "it is a peer" : outcome.reason);
        continue;
      }
      if (outcome.profile->machine_code) AddSourceLines(job.target.runner, *outcome.profile);
      for (const model::Machine& machine : measurement.results[i].machines) {
        fmt::print("{}", std::exchange(separator, "\n"));
        Print(job, variant, outcome, machine, options);
      }
    }
  }
  return Worse(status, ReportUnavailable(measurement.plan));
}

}  // namespace slotbench::cli
