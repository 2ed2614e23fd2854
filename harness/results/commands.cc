#include "harness/results/commands.h"

#include <fmt/core.h>

#include <algorithm>

#include "harness/cli/files.h"
#include "harness/results/comparison_view.h"
#include "harness/results/exports.h"
#include "harness/results/paired_run.h"
#include "harness/results/report.h"
#include "harness/results/stored_file.h"

namespace slotbench::results {

cli::ExitStatus CompareCommand(const CompareOptions& options) {
  const Rules rules = options.rules.empty() ? Rules() : Rules(options.rules);
  const auto judge = [&](const Results& old_run, const Results& new_run,
                         const PairedRatios& paired) {
    const Comparison comparison =
        Compare(old_run, new_run, rules, options.threshold_percent, paired);
    fmt::print("{}",
               (options.markdown ? ComparisonMarkdown : ComparisonText)(comparison, options.all));
    return comparison.Status();
  };
  if (is_directory(options.old_side) && is_directory(options.new_side)) {
    const PairedRun run(options.old_side, options.new_side, options.measure);
    return judge(run.old_run, run.new_run, run.ratios);
  }
  const Results old_run = ReadResults(options.old_side);
  return judge(old_run, ReadResults(options.new_side), {});
}

void ExportCommand(const std::filesystem::path& file, ExportFormat format,
                   const std::filesystem::path& output) {
  constexpr std::array kWriters{GoogleBenchmarkJson, ActionBenchmarkJson, ResultsCsv};
  cli::RequireOutputs({output}, {file});
  const std::string text = kWriters[static_cast<size_t>(format)](ReadResults(file));
  if (output.empty()) return fmt::print("{}", text);
  cli::WriteFile(output, text);
}

void ReportCommand(const std::vector<std::filesystem::path>& files,
                   const std::filesystem::path& output) {
  cli::RequireOutputs({output}, files);
  std::vector<Results> runs;
  std::vector<Findings> studies;
  std::multimap<std::string, Results> by_date;  // Which keeps equal dates in the order given.
  for (const std::filesystem::path& file : files) {
    const StoredFile stored(file);
    if (std::optional<Findings> findings = FindingsOf(stored)) {
      studies.push_back(std::move(*findings));
      continue;
    }
    Results run = ResultsOf(stored);
    by_date.emplace(std::string(run.date), std::move(run));
  }
  runs.reserve(files.size());
  for (auto& [date, run] : by_date) runs.push_back(std::move(run));
  cli::WriteFile(output, ReportHtml(runs, studies));
}

}  // namespace slotbench::results
