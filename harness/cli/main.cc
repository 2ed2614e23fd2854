// The slotbench command: its options, and what its errors become.

#include <fmt/core.h>

#include "cycle_model/machine.h"
#include "harness/cli/arguments.h"
#include "harness/cli/commands.h"
#include "harness/tools/feature_arguments.h"
#include "harness/tools/stereo_arguments.h"

namespace slotbench::cli {
namespace {

void AddSuite(CLI::App& command, std::filesystem::path& suite) {
  AddOption(command, "--suite", "DIR", suite,
            "A suite from slotbench_add_suite (default: the built-in one)");
}

void AddKernels(CLI::App& command, Selection& selection) {
  AddOption(command, "--kernel", "A,B", selection.kernels, "Kernels (default: all)")
      ->delimiter(',');
}

void AddTargets(CLI::App& command, Selection& selection) {
  AddOption(command, "--target", "A,B", selection.targets, "Targets (default: see `list`)")
      ->delimiter(',');
  AddOption(command, "--timeout", "SECONDS", selection.timeout_seconds,
            "How long a runner may be silent")
      ->check(CLI::Range(0.001, 1e6).description(""));
}

CLI::Option* AddBoard(CLI::App& command, Selection& selection) {
  return AddOption(command, "--board", "FILE", selection.board,
                   "A board file for armv7-bare, or the name of a shipped one");
}

void AddDevice(CLI::App& command, Selection& selection) {
  DeviceOptions& options = selection.device;
  auto* device = AddOption(command, "--device", "URL", options.url,
                           "Run on a Linux board: ssh://[USER@]HOST[:PORT]");
  AddOption(command, "--ssh-option", "OPTION", options.ssh_options,
            "For ssh, as in ConnectTimeout=5 or --ssh-option=-4; repeatable")
      ->needs(device)
      ->allow_extra_args(false);
  AddOption(command, "--device-dir", "DIR", options.directory,
            "Where on the device to put the runner (default: /tmp)")
      ->needs(device);
  AddBoard(command, selection)->excludes(device);
}

void AddSelection(CLI::App& command, Selection& selection) {
  AddSuite(command, selection.suite);
  AddOption(command, "--variant", "A,B", selection.variants, "Variants (default: all)")
      ->delimiter(',');
  AddOption(command, "--size", "WxH", selection.size, "The size of the frame");
  AddOption(command, "--set", "KEY=VALUE", selection.settings, "A kernel's parameter")
      ->delimiter(',');
}

void AddFrameFiles(CLI::App& command, FrameFiles& files) {
  auto* image = AddOption(command, "--image", "FILE", files.image,
                          "An image (default: a generated VGA scene)");
  auto* left =
      AddOption(command, "--left", "FILE", files.left, "The left image of a rectified pair");
  auto* right = AddOption(command, "--right", "FILE", files.right, "Its right image");
  image->excludes(left)->excludes(right);
  left->needs(right);
  right->needs(left);
  if (CLI::Option* size = command.get_option_no_throw("--size")) size->excludes(image, left);
}

void AddMachines(CLI::App& command, MeasureOptions& options) {
  AddOption(command, "--machine", "FILE", options.machines,
            "A machine file, or the name of a shipped one; repeatable");
}

void AddJson(CLI::App& command, RunOptions& options) {
  AddOption(command, "--json", "FILE", options.json, "Also write the results there");
}

void AddMeasure(CLI::App& command, MeasureOptions& options) {
  AddSelection(command, options.selection);
  AddTargets(command, options.selection);
  AddFrameFiles(command, options.files);
  AddMachines(command, options);
  const auto choose = [&options](const std::string& name) {
    options.policy = static_cast<model::Policy>(std::ranges::find(model::kPolicyNames, name) -
                                                model::kPolicyNames.begin());
  };
  command
      .add_option_function<std::string>("--schedule", choose,
                                        "The VLIW's compiler (default: pipelined)")
      ->type_name("POLICY")
      ->check(CLI::IsMember(
          std::vector<std::string>(model::kPolicyNames.begin(), model::kPolicyNames.end())));
}

ExitStatus Main(int argc, char** argv) {
  CLI::App app("Proves SIMD kernels exact on several targets, and reports their cycles.",
               "slotbench");
  app.set_version_flag("--version", SLOTBENCH_VERSION);
  app.footer("Exit status: 0 success, 1 a wrong result, 2 bad usage or input, 3 a target failed.");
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
