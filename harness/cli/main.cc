// The slotbench command and its options.

#include <fmt/core.h>
#include <unistd.h>

#include "harness/cli/commands.h"
#include "harness/cli/installation.h"
#include "harness/cli/measure_arguments.h"
#include "harness/cli/program.h"
#include "harness/cli/recorded_catalogue.h"
#include "harness/results/arguments.h"
#include "harness/tools/feature_arguments.h"
#include "harness/tools/stereo_arguments.h"

namespace slotbench::cli {
namespace {

void AddPresentation(CLI::App& command, RunOptions& options) {
  AddPower(command, options.watts);
  AddOption(command, "--json", "FILE", options.json, "Also write the results there");
}

// What the options are parsed into.
struct Arguments {
  std::filesystem::path suite;
  RunOptions run;
  ExplainOptions explain;
  CheckOptions check;
  std::filesystem::path file;  // Of boot-image or read-log.
};

void DeclareCommands(CLI::App& app, ExitStatus& status) {
  const auto given = std::make_shared<Arguments>();

  CLI::App& list = *app.add_subcommand("list", "Show the kernels, variants and targets");
  AddSuite(list, given->suite);
  list.callback([=, &status] { status = List(given->suite); });

  // For slotbench_add_suite alone, so it is in no group of the help.
  CLI::App& record = *app.add_subcommand("record-catalogues")->group("");
  AddSuite(record, given->suite);
  record.callback([=] { RecordCatalogues(OpenSuite(given->suite)); });

  CLI::App& run = *app.add_subcommand("run", "Measure kernels, and check what was measured");
  AddKernels(run, given->run.measure.selection);
  AddMeasure(run, given->run.measure);
  AddDevice(run, given->run.measure.selection);
  AddOption(run, "--core", "N", given->run.measure.selection.core,
            "The core to time on (default: one of the fastest)")
      ->check(CLI::Range(0, 1023).description(""));
  AddPresentation(run, given->run);
  run.callback([=, &status] { status = Run(given->run); });

  CLI::App& explain = *app.add_subcommand("explain", "Show where a kernel's modelled cycles go");
  AddOption(explain, "kernel", "KERNEL", given->explain.measure.selection.kernels, "The kernel")
      ->required()
      ->expected(1);
  AddMeasure(explain, given->explain.measure);
  explain.get_option("--variant")->description("Variants (default: tuned)");
  explain.get_option("--target")->description("Targets (default: ev6x)");
  AddOption(explain, "--loops", "N", given->explain.loops, "The most loops to show (default: 3)")
      ->check(CLI::Range(0, 1000).description(""));
  explain.callback([=, &status] { status = Explain(given->explain); });

  CLI::App& check = *app.add_subcommand("check", "Check kernels on random and extreme cases");
  AddKernels(check, given->check.selection);
  AddSelection(check, given->check.selection);
  AddTargets(check, given->check.selection);
  AddDevice(check, given->check.selection);
  AddOption(check, "--seed", "N", given->check.seed, "The seed of the first case (default: 1)")
      ->check(CLI::Range(int64_t{0}, std::numeric_limits<int64_t>::max()).description(""));
  AddOption(check, "--cases", "N", given->check.cases, "How many (default: 100)")
      ->check(CLI::Range(1, 1'000'000'000).description(""));
  check.callback([=, &status] { status = Check(given->check); });

  CLI::App& image = *app.add_subcommand("boot-image", "Write a run for a board with no OS to boot");
  AddBoard(image, given->run.measure.selection)->required();
  AddOption(image, "-o,--output", "FILE", given->file, "The image to write")->required();
  AddKernels(image, given->run.measure.selection);
  AddSelection(image, given->run.measure.selection);
  AddFrameFiles(image, given->run.measure.files);
  image.callback([=, &status] { status = BootImage(given->run.measure, given->file); });

  CLI::App& log = *app.add_subcommand("read-log", "Show the results that a boot image printed");
  AddOption(log, "log", "FILE", given->file, "What was captured from the UART")->required();
  AddSuite(log, given->run.measure.selection.suite);
  AddFrameFiles(log, given->run.measure.files);
  AddMachines(log, given->run.measure);
  AddPresentation(log, given->run);
  log.callback([=, &status] { status = ReadLog(given->file, given->run); });

  results::AddResultCommands(app, status);
  tools::AddStereoCommand(app);
  tools::AddFeatureCommands(app);
  app.add_subcommand("study", "Repeat the papers' experiments, or sweep for slow cases");
}

// Returns only if the program is missing.
int HandOverToStudies(char** arguments) {
  const std::filesystem::path program = Prefix() / "bin/slotbench-study";
  execv(program.c_str(), arguments);
  fmt::print(stderr, "slotbench: {} is missing; it is built where OpenCV and TurboJPEG are found\n",
             program.string());
  return static_cast<int>(ExitStatus::kTargetFailed);
}

}  // namespace
}  // namespace slotbench::cli

int main(int argc, char** argv) {
  namespace cli = slotbench::cli;
  if (argc > 1 && std::string_view(argv[1]) == "study") return cli::HandOverToStudies(argv + 1);
  return cli::RunProgram(
      {"slotbench", "Proves SIMD kernels exact on several targets, and reports their cycles.",
       cli::DeclareCommands},
      argc, argv);
}
