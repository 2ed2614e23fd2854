// The slotbench command: its options, and what its errors become.

#include <fmt/core.h>

#include "cycle_model/machine.h"
#include "harness/cli/commands.h"
#include "harness/cli/measure_arguments.h"
#include "harness/results/arguments.h"
#include "harness/tools/feature_arguments.h"
#include "harness/tools/stereo_arguments.h"

namespace slotbench::cli {
namespace {

void AddJson(CLI::App& command, RunOptions& options) {
  AddOption(command, "--json", "FILE", options.json, "Also write the results there");
}

ExitStatus Main(int argc, char** argv) {
  CLI::App app("Proves SIMD kernels exact on several targets, and reports their cycles.",
               "slotbench");
  app.set_version_flag("--version", SLOTBENCH_VERSION);
  app.footer(
      "Exit status: 0 success, 1 a wrong result or a regression, 2 bad usage or input, 3 a target "
      "failed.");
  app.require_subcommand(0, 1);
  ExitStatus status = ExitStatus::kSuccess;

  std::filesystem::path suite;
  CLI::App& list = *app.add_subcommand("list", "Show the kernels, variants and targets");
  AddSuite(list, suite);
  list.callback([&] { status = List(suite); });

  RunOptions run_options;
  CLI::App& run = *app.add_subcommand("run", "Measure kernels, and check what was measured");
  AddKernels(run, run_options.measure.selection);
  AddMeasure(run, run_options.measure);
  AddDevice(run, run_options.measure.selection);
  AddOption(run, "--core", "N", run_options.measure.selection.core,
            "The core to time on (default: one of the fastest)")
      ->check(CLI::Range(0, 1023).description(""));
  AddJson(run, run_options);
  run.callback([&] { status = Run(run_options); });

  ExplainOptions explain_options;
  CLI::App& explain = *app.add_subcommand("explain", "Show where a kernel's modelled cycles go");
  AddOption(explain, "kernel", "KERNEL", explain_options.measure.selection.kernels, "The kernel")
      ->required()
      ->expected(1);
  AddMeasure(explain, explain_options.measure);
  explain.get_option("--variant")->description("Variants (default: tuned)");
  explain.get_option("--target")->description("Targets (default: ev6x)");
  AddOption(explain, "--loops", "N", explain_options.loops, "The most loops to show (default: 3)")
      ->check(CLI::Range(0, 1000).description(""));
  explain.callback([&] { status = Explain(explain_options); });

  CheckOptions check_options;
  CLI::App& check = *app.add_subcommand("check", "Check kernels on random and extreme cases");
  AddKernels(check, check_options.selection);
  AddSelection(check, check_options.selection);
  AddTargets(check, check_options.selection);
  AddDevice(check, check_options.selection);
  AddOption(check, "--seed", "N", check_options.seed, "The seed of the first case (default: 1)")
      ->check(CLI::Range(int64_t{0}, std::numeric_limits<int64_t>::max()).description(""));
  AddOption(check, "--cases", "N", check_options.cases, "How many (default: 100)")
      ->check(CLI::Range(1, 1'000'000'000).description(""));
  check.callback([&] { status = Check(check_options); });

  MeasureOptions image_options;
  std::filesystem::path image_file;
  CLI::App& image = *app.add_subcommand("boot-image", "Write a run for a board with no OS to boot");
  AddBoard(image, image_options.selection)->required();
  AddOption(image, "-o,--output", "FILE", image_file, "The image to write")->required();
  AddKernels(image, image_options.selection);
  AddSelection(image, image_options.selection);
  AddFrameFiles(image, image_options.files);
  image.callback([&] { status = BootImage(image_options, image_file); });

  RunOptions log_options;
  std::filesystem::path log_file;
  CLI::App& log = *app.add_subcommand("read-log", "Show the results that a boot image printed");
  AddOption(log, "log", "FILE", log_file, "What was captured from the UART")->required();
  AddSuite(log, log_options.measure.selection.suite);
  AddFrameFiles(log, log_options.measure.files);
  AddMachines(log, log_options.measure);
  AddJson(log, log_options);
  log.callback([&] { status = ReadLog(log_file, log_options); });

  results::AddResultCommands(app, status);
  tools::AddStereoCommand(app);
  tools::AddFeatureCommands(app);

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help) {
    app.exit(help);
    return ExitStatus::kSuccess;
  } catch (const CLI::ParseError& error) {
    throw UsageError(fmt::format("{}; see --help", error.what()));
  }
  if (app.get_subcommands().empty()) throw UsageError("name a command; see --help");
  return status;
}

int Report(const std::exception& error, ExitStatus status) {
  std::fprintf(stderr, "slotbench: %s\n", error.what());
  return static_cast<int>(status);
}

}  // namespace
}  // namespace slotbench::cli

int main(int argc, char** argv) {
  namespace cli = slotbench::cli;
  try {
    return static_cast<int>(cli::Main(argc, argv));
  } catch (const cli::UsageError& error) {
    return cli::Report(error, cli::ExitStatus::kBadUsage);
  } catch (const slotbench::model::MachineError& error) {
    return cli::Report(error, cli::ExitStatus::kBadUsage);
  } catch (const std::filesystem::filesystem_error& error) {
    return cli::Report(error, cli::ExitStatus::kBadUsage);
  } catch (const std::exception& error) {
    return cli::Report(error, cli::ExitStatus::kTargetFailed);
  }
}
