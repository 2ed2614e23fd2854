#include "harness/cli/measure_arguments.h"

namespace slotbench::cli {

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

void AddPower(CLI::App& command, std::optional<double>& watts) {
  AddOption(command, "--power", "WATTS", watts,
            "For the estimate of energy (default: the machine file's)")
      ->check(FiniteNumber(true));
}

void AddMeasure(CLI::App& command, MeasureOptions& options) {
  AddSelection(command, options.selection);
  AddTargets(command, options.selection);
  AddFrameFiles(command, options.files);
  AddOption(command, "--layout", "NAME", options.files.conditions.layout,
            "Where the rows of buffers lie (default: aligned)")
      ->check(CLI::IsMember({"aligned", "unaligned", "power-of-two"}));
  command.add_flag("--cold", options.files.conditions.cold,
                   "Empty the caches before each timed call");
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

}  // namespace slotbench::cli
