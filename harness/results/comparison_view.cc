#include "harness/results/comparison_view.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/cli/text_table.h"
#include "harness/results/escape.h"

namespace slotbench::results {
namespace {

using Cells = std::vector<std::string>;

constexpr std::array<std::string_view, 8> kOutcomeNames{
    "BROKEN", "VANISHED", "REGRESSED", "accepted", "improved", "inconclusive", "new", "same"};
constexpr std::string_view kAlignments = "lllllrrrl";

Cells CellsOf(const Finding& finding) {
  const Row& row = *finding.row;
  Cells cells{std::string(kOutcomeNames[static_cast<size_t>(finding.outcome)]), row.kernel,
              row.variant, row.Place(), finding.figure};
  if (!finding.figure.empty()) {
    cells.push_back(cli::Figure(finding.before));
    cells.push_back(cli::Figure(finding.after));
  }
  if (finding.before > 0) {
    cells.push_back(fmt::format("{:+.1f}%", 100 * (finding.after / finding.before - 1)));
  }
  cells.resize(kAlignments.size() - 1);
  cells.push_back(finding.remark);
  return cells;
}

// The heading and then the findings, or nothing.
std::vector<Cells> TableOf(const Comparison& comparison, bool all) {
  std::vector<Cells> table{
      {"verdict", "kernel", "variant", "target", "figure", "old", "new", "change", "remark"}};
  for (const Finding& finding : comparison.findings) {
    if (all || finding.outcome != Outcome::kSame) table.push_back(CellsOf(finding));
  }
  if (table.size() == 1) table.clear();
  return table;
}

std::string Summary(const Comparison& comparison) {
  Cells counts;
  for (size_t i = 0; i < kOutcomeNames.size(); ++i) {
    const auto count =
        std::ranges::count(comparison.findings, static_cast<Outcome>(i), &Finding::outcome);
    std::string name(kOutcomeNames[i]);
    std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::tolower(c); });
    if (count > 0) counts.push_back(fmt::format("{} {}", count, name));
  }
  if (counts.empty()) counts.emplace_back("no rows");
  const cli::ExitStatus status = comparison.Status();
  return fmt::format("{}: {}.",
                     status == cli::ExitStatus::kSuccess       ? "Passed"
                     : status == cli::ExitStatus::kWrongResult ? "Failed"
                                                               : "No row could be gated",
                     fmt::join(counts, ", "));
}

}  // namespace

std::string ComparisonText(const Comparison& comparison, bool all) {
  cli::TextTable table{std::string(kAlignments)};
  for (const Cells& cells : TableOf(comparison, all)) table.Add(cells);
  std::string text = table.Render();
  if (!text.empty()) text += '\n';
  for (const std::string& note : comparison.notes) text += note + '\n';
  return text + Summary(comparison) + '\n';
}

std::string ComparisonMarkdown(const Comparison& comparison, bool all) {
  std::string text = fmt::format("**slotbench: {}**\n", Summary(comparison));
  for (const std::string& note : comparison.notes) text += "\n> " + AsMarkdown(note) + '\n';
  bool heading = true;
  for (Cells& cells : TableOf(comparison, all)) {
    std::ranges::transform(cells, cells.begin(), AsMarkdown);
    text += fmt::format("{}| {} |\n", heading ? "\n" : "", fmt::join(cells, " | "));
    if (!std::exchange(heading, false)) continue;
    for (const char alignment : kAlignments) text += alignment == 'r' ? "|---:" : "|---";
    text += "|\n";
  }
  return text;
}

}  // namespace slotbench::results
