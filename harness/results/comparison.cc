#include "harness/results/comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "harness/cli/text_table.h"
#include "harness/results/timed_change.h"

namespace slotbench::results {
namespace {

std::string Signed(double value) { return (value > 0 ? "+" : "") + cli::Figure(value); }

// The set of slots whose work changed the most, if the rows tell.
std::string BusierSlots(const Counts& before, const Counts& after) {
  std::string slots;
  double most = 0;
  for (const auto& [name, cycles] : after.slots) {
    if (!before.slots.contains(name) || std::abs(cycles - before.slots.at(name)) <= most) continue;
    most = std::abs(cycles - before.slots.at(name));
    slots = name;
  }
  return slots;
}

// Such as "shuffle +2.00 per pixel; slot3 is now the limit".
std::string Cause(const Counts& before, const Counts& after, const std::string& unit) {
  std::vector<std::pair<std::string, double>> changes;
  for (const auto& [kind, count] : after.ops) {
    const double change = count - (before.ops.contains(kind) ? before.ops.at(kind) : 0);
    if (std::abs(change) > 0.002 * before.instructions) changes.emplace_back(kind, change);
  }
  std::ranges::sort(changes, {}, [](const auto& change) { return -std::abs(change.second); });
  const double traffic = after.memory_bytes.value_or(0) - before.memory_bytes.value_or(0);
  if (std::abs(traffic) > 0.02 * before.memory_bytes.value_or(0)) {
    changes.emplace_back("DMA bytes", traffic);
  }
  std::vector<std::string> parts(changes.size());
  std::ranges::transform(changes, parts.begin(), [](const auto& change) {
    return change.first + ' ' + Signed(change.second);
  });
  const std::string what = !parts.empty() ? fmt::format("{} per {}", fmt::join(parts, ", "), unit)
                           : before.machine_hash != after.machine_hash
                               ? "the same instructions on another machine file"
                               : "the same instructions, with other stalls or cache misses";
  const std::string slots = parts.empty() ? "" : BusierSlots(before, after);
  return fmt::format("{}{}; {} is {} the limit", what,
                     slots.empty() || slots == after.bottleneck ? "" : ", most on " + slots,
                     after.bottleneck, after.bottleneck == before.bottleneck ? "still" : "now");
}

// Lets a rule excuse a regression up to the figure that it names.
Finding Judged(Finding finding, std::optional<double> accepted, const Allowance& allowance) {
  if (finding.outcome == Outcome::kRegressed && accepted && finding.after <= *accepted) {
    finding.outcome = Outcome::kAccepted;
    if (!allowance.reason.empty()) finding.remark = allowance.reason;
  }
  return finding;
}

// Both the cycles and the instructions are gated, and the graver finding stands.
Finding CompareCounts(const Row& old_row, const Row& row, const Allowance& allowance,
                      double threshold) {
  const Counts& before = *old_row.counts;
  const Counts& after = *row.counts;
  const auto judge = [&](const char* figure, double from, double to,
                         std::optional<double> accepted) {
    const Outcome outcome = to > from * (1 + threshold)   ? Outcome::kRegressed
                            : to < from * (1 - threshold) ? Outcome::kImproved
                                                          : Outcome::kSame;
    const std::string cause =
        outcome == Outcome::kSame ? "" : Cause(before, after, row.case_info.unit);
    return Judged({&row, outcome, figure, from, to, cause}, accepted, allowance);
  };
  const Finding cycles =
      before.cycles && after.cycles
          ? judge("modelled cycles", *before.cycles, *after.cycles, allowance.cycles)
          : judge("bound", before.bound, after.bound, allowance.cycles);
  const Finding instructions =
      judge("instructions", before.instructions, after.instructions, allowance.instructions);
  return instructions.outcome < cycles.outcome ? instructions : cycles;
}

Outcome OutcomeOf(Change change) {
  constexpr std::array kOutcomes{Outcome::kImproved, Outcome::kSame, Outcome::kInconclusive,
                                 Outcome::kRegressed};
  return kOutcomes[static_cast<size_t>(change)];
}

class Comparer {
 public:
  Comparer(const Results& old_run, const Results& new_run, const Rules& rules,
           double threshold_percent, const PairedRatios& paired)
      : old_run_(old_run),
        new_run_(new_run),
        rules_(rules),
        threshold_percent_(threshold_percent),
        paired_(paired) {}

  std::vector<Finding> Findings() {
    for (const Row& row : new_run_.rows) {
      if (!row.is_peer()) AddPresent(row, old_run_.FindSameJob(row));
    }
    for (const Row& row : old_run_.rows) {
      if (row.is_peer() || !row.has_figures()) continue;
      const Row* now = new_run_.FindSameJob(row);
      if (now == nullptr) AddVanished(row, WhyMissing(row));
      if (now != nullptr && !now->not_applicable.empty()) AddVanished(row, now->not_applicable);
    }
    std::ranges::sort(findings_, {}, [](const Finding& one) {
      return std::tie(one.outcome, one.row->kernel, one.row->target, one.row->variant, one.figure);
    });
    return findings_;
  }

 private:
  void Add(const Row& row, Outcome outcome, std::string remark) {
    findings_.push_back({&row, outcome, "", 0, 0, std::move(remark)});
  }

  void AddVanished(const Row& row, const std::string& why) {
    const Allowance allowance = rules_.For(row);
    if (!allowance.removal) return Add(row, Outcome::kVanished, why);
    Add(row, Outcome::kAccepted, allowance.reason.empty() ? "removed" : allowance.reason);
  }

  std::string WhyMissing(const Row& row) const {
    if (new_run_.unavailable.contains(row.target)) return new_run_.unavailable.at(row.target);
    if (new_run_.Namesakes(row).empty()) return "";
    return fmt::format("the new run has another size, parameter, machine or schedule than {}",
                       row.case_info.Describe());
  }

  void AddPresent(const Row& row, const Row* old_row) {
    if (row.exact == false || !row.error.empty()) return Add(row, Outcome::kBroken, row.error);
    if (!row.has_figures()) return;
    if (old_row == nullptr || !old_row->has_figures()) return Add(row, Outcome::kNew, "");
    if (old_row->exact && !row.exact) return Add(row, Outcome::kBroken, "it is no longer checked");
    if (old_row->counts && !row.counts) AddVanished(row, "it is no longer counted");

    const Allowance allowance = rules_.For(row);
    const double threshold = allowance.threshold_percent.value_or(threshold_percent_) / 100;
    if (old_row->counts && row.counts) {
      findings_.push_back(CompareCounts(*old_row, row, allowance, threshold));
    }
    if (old_row->timing && row.timing) {
      findings_.push_back(
          Judged(CompareTimes(*old_row, row, threshold), allowance.cycles, allowance));
    }
  }

  Finding CompareTimes(const Row& old_row, const Row& row, double threshold) const {
    const double before = old_row.timing->cycles;
    const std::string figure = row.timing->source + " cycles";
    if (!paired_.contains(&row)) {
      const auto [change, remark] = JudgeSeparateRuns(old_run_, old_row, new_run_, row, threshold);
      return {&row, OutcomeOf(change), figure, before, row.timing->cycles, remark};
    }
    std::vector<double> ratios = paired_.at(&row);
    const auto [change, remark] = JudgePairs(ratios, threshold);
    std::ranges::sort(ratios);
    return {&row, OutcomeOf(change), figure, before, before * ratios[ratios.size() / 2], remark};
  }

  const Results& old_run_;
  const Results& new_run_;
  const Rules& rules_;
  double threshold_percent_;
  const PairedRatios& paired_;
  std::vector<Finding> findings_;
};

std::vector<std::string> Notes(const Results& old_run, const Results& new_run) {
  std::set<std::string> notes;
  const auto note = [&](const std::string& what, const std::string& before,
                        const std::string& after) {
    if (before == after || before.empty() || after.empty()) return;
    notes.insert(fmt::format("The {} differs: {}, then {}.", what, before, after));
  };
  note("input", old_run.input, new_run.input);
  if (old_run.input == new_run.input) note("input's hash", old_run.input_hash, new_run.input_hash);
  for (const auto& [target, compiler] : new_run.compilers) {
    if (!old_run.compilers.contains(target)) continue;
    note("compiler for " + target, old_run.compilers.at(target), compiler);
  }
  for (const Row& row : new_run.rows) {
    const Row* before = old_run.FindSameJob(row);
    if (before == nullptr) continue;
    note("instruction set of " + row.target, before->isa, row.isa);
    if (before->timing && row.timing) note("processor", before->timing->cpu, row.timing->cpu);
    if (before->counts && row.counts) {
      note("machine file " + row.machine, before->counts->machine_hash, row.counts->machine_hash);
    }
  }
  return {notes.begin(), notes.end()};
}

}  // namespace

cli::ExitStatus Comparison::Status() const {
  const auto gated = [](const Finding& one) {
    return !one.figure.empty() && one.outcome != Outcome::kInconclusive;
  };
  if (std::ranges::any_of(findings, Fails, &Finding::outcome)) return cli::ExitStatus::kWrongResult;
  return std::ranges::any_of(findings, gated) ? cli::ExitStatus::kSuccess
                                              : cli::ExitStatus::kBadUsage;
}

Comparison Compare(const Results& old_run, const Results& new_run, const Rules& rules,
                   double threshold_percent, const PairedRatios& paired) {
  return {Comparer(old_run, new_run, rules, threshold_percent, paired).Findings(),
          Notes(old_run, new_run)};
}

}  // namespace slotbench::results
