#include "harness/results/arguments.h"

#include <fmt/core.h>

#include <memory>

#include "harness/cli/measure_arguments.h"
#include "harness/results/commands.h"

namespace slotbench::results {
namespace {

using cli::AddChoice;
using cli::AddOption;

void AddCompare(CLI::App& app, cli::ExitStatus& status) {
  const auto options = std::make_shared<CompareOptions>();
  CLI::App& compare = *app.add_subcommand("compare", "Fail if a kernel has got slower or wrong");
  AddOption(compare, "old", "OLD", options->old_side, "A result file, or a built suite")
      ->required();
  AddOption(compare, "new", "NEW", options->new_side, "Another of the same kind")->required();
  AddOption(compare, "--threshold", "PERCENT", options->threshold_percent, "Default: 2")
      ->transform([](const std::string& text) { return text.substr(0, text.find('%')); })
      ->check(cli::FiniteNumber(false))
      ->check(CLI::Range(0.0, 1e6).description(""));
  AddOption(compare, "--rules", "FILE", options->rules, "Thresholds by row, and accepted changes");
  AddChoice<bool, bool>(compare, "--format", options->markdown,
                        {{"text", false}, {"markdown", true}}, "Default: text");
  compare.add_flag("--all", options->all, "Also list the rows that are the same");

  const std::string for_suites = "To measure two suites";
  compare.option_defaults()->group(for_suites);
  cli::AddKernels(compare, options->measure.selection);
  cli::AddMeasure(compare, options->measure);
  cli::AddDevice(compare, options->measure.selection);
  compare.remove_option(compare.get_option("--suite"));

  compare.callback([=, &compare, &status] {
    for (const CLI::Option* option : compare.parse_order()) {
      if (option->get_group() != for_suites || is_directory(options->new_side)) continue;
      throw cli::UsageError(
          fmt::format("{} is for comparing two suites, not result files", option->get_name()));
    }
    status = CompareCommand(*options);
  });
}

void AddExport(CLI::App& app) {
  using enum ExportFormat;
  struct Options {
    std::filesystem::path file;
    ExportFormat format{};
    std::filesystem::path output;
  };
  const auto options = std::make_shared<Options>();
  CLI::App& command = *app.add_subcommand("export", "Convert a result file for another tool");
  AddOption(command, "file", "FILE", options->file, "From run --json")->required();
  AddChoice<ExportFormat, ExportFormat>(command, "--format", options->format,
                                        {{"google-benchmark", kGoogleBenchmark},
                                         {"github-action-benchmark", kActionBenchmark},
                                         {"csv", kCsv}},
                                        "")
      ->required();
  AddOption(command, "-o,--output", "FILE", options->output, "Default: the standard output");
  command.callback([=] { ExportCommand(options->file, options->format, options->output); });
}

void AddReport(CLI::App& app) {
  const auto files = std::make_shared<std::vector<std::filesystem::path>>();
  const auto output = std::make_shared<std::filesystem::path>();
  CLI::App& report = *app.add_subcommand("report", "Draw result files in one HTML page");
  AddOption(report, "files", "FILE", *files,
            "Results, of which the latest is shown and the rest are history; and studies")
      ->required();
  AddOption(report, "-o,--output", "FILE", *output, "The page")->required();
  report.callback([=] { ReportCommand(*files, *output); });
}

}  // namespace

void AddResultCommands(CLI::App& app, cli::ExitStatus& status) {
  AddCompare(app, status);
  AddExport(app);
  AddReport(app);
}

}  // namespace slotbench::results
