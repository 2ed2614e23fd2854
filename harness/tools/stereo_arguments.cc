#include "harness/tools/stereo_arguments.h"

#include <fmt/core.h>

#include <map>
#include <memory>

#include "harness/cli/errors.h"
#include "harness/tools/stereo_command.h"

namespace slotbench::tools {
namespace {

using cli::AddChoice;
using cli::AddOption;
using cli::FiniteNumber;

// Options that only some methods have, by the names of those methods.
using MethodOptions = std::vector<std::pair<CLI::Option*, std::vector<std::string>>>;

MethodOptions AddMatching(CLI::App& app, StereoCommand& command) {
  using enum StereoMethod;
  StereoSettings& settings = command.settings;
  app.option_defaults()->group("Matching");
  AddChoice<StereoMethod, StereoMethod>(
      app, "--method", settings.method,
      {{"bm", kBm}, {"sad", kSad}, {"integral", kIntegral}, {"adaptive", kAdaptive}},
      "bm is cv::StereoBM's and the default; adaptive is the most accurate");
  AddOption(app, "--disparities", "N", command.disparities,
            "How many to search (default: 64, or the calibration's)");
  AddOption(app, "--block", "N", settings.block,
            "The window's side, or the largest one; odd (default: 21)");
  AddOption(app, "--threads", "N", command.threads, "Default: one for each processor")
      ->check(CLI::Range(1, 1024).description(""));
  AddOption(app, "--repeat", "N", command.repeat, "Match N times, and report the quickest")
      ->check(CLI::Range(1, 1'000'000).description(""));

  MethodOptions options;
  std::vector<std::string> methods;
  const auto add = [&](const char* name, auto& value, const char* help) {
    options.emplace_back(AddOption(app, name, "N", value, help), methods);
  };
  methods = {"bm", "adaptive"};
  app.option_defaults()->group("For bm and adaptive, with their defaults");
  add("--min-disparity", settings.min_disparity, "Where the search starts (0)");
  add("--uniqueness-ratio", settings.uniqueness_ratio, "The winner's lead in percent (15, 3)");
  add("--left-right-tolerance", settings.left_right_tolerance, "In pixels; -1 is off (-1, 1)");
  add("--speckle-size", settings.speckle_size, "Drop patches of up to N pixels (0, 200)");
  add("--speckle-range", settings.speckle_range, "The largest step in one, in sixteenths (0, 8)");

  methods = {"bm"};
  app.option_defaults()->group("For bm");
  const std::map<std::string, Prefilter> prefilters{{"xsobel", Prefilter::kXSobel},
                                                    {"normalized", Prefilter::kNormalizedResponse}};
  options.emplace_back(
      AddChoice(app, "--prefilter", settings.prefilter, prefilters, "Default: xsobel"), methods);
  add("--prefilter-size", settings.prefilter_size, "Of the normalized one; odd (default: 9)");
  add("--prefilter-cap", settings.prefilter_cap, "From 1 to 63 (default: 31)");
  add("--texture-threshold", settings.texture_threshold, "Drop flatter windows (default: 10)");

  methods = {"integral", "adaptive"};
  app.option_defaults()->group("For integral and adaptive");
  add("--edge-tolerance", settings.edge_tolerance, "Grey levels that a window spans (default: 10)");
  methods = {"adaptive"};
  options.emplace_back(app.add_flag("!--no-fill", settings.fill, "Leave adaptive's gaps open"),
                       methods);
  return options;
}

void AddScoring(CLI::App& app, StereoCommand& command) {
  app.option_defaults()->group("Accuracy");
  CLI::Option* truth = AddOption(app, "--truth", "FILE", command.truth,
                                 "True disparities: PFM, or an image where 0 is unknown");
  AddOption(app, "--truth-scale", "X", command.truth_scale,
            "Its levels for each pixel of disparity")
      ->check(FiniteNumber(true))
      ->needs(truth);
  AddOption(app, "--mask", "FILE", command.mask, "Score only where this is white")->needs(truth);
  AddOption(app, "--bad-threshold", "X", command.bad_threshold, "In pixels (default: 1)")
      ->check(FiniteNumber(true))
      ->needs(truth);
}

void AddDepth(CLI::App& app, StereoCommand& command) {
  app.option_defaults()->group("Depth");
  Calibration& calibration = command.calibration;
  CLI::Option* depth = AddOption(app, "--depth", "FILE", command.depth,
                                 "Write depth as PFM, in the baseline's unit");
  CLI::Option* file =
      AddOption(app, "--calib", "FILE", command.calibration_file, "A Middlebury calib.txt");
  CLI::Option* focal =
      AddOption(app, "--focal", "X", calibration.focal, "Or the focal length in pixels");
  CLI::Option* baseline =
      AddOption(app, "--baseline", "X", calibration.baseline, "And the baseline");
  file->needs(depth)->excludes(focal);
  focal->check(FiniteNumber(true))->needs(depth)->needs(baseline);
  baseline->check(FiniteNumber(true))->needs(focal);
  AddOption(app, "--doffs", "X", calibration.offset,
            "The right principal point less the left (default: 0)")
      ->check(FiniteNumber(false))
      ->needs(focal);
}

}  // namespace

void AddStereoCommand(CLI::App& app) {
  using enum DisparityFormat;
  const auto command = std::make_shared<StereoCommand>();
  CLI::App& stereo = *app.add_subcommand("stereo", "Find the disparities of a rectified pair");
  AddOption(stereo, "left", "FILE", command->left, "The left image")->required();
  AddOption(stereo, "right", "FILE", command->right, "The right image")->required();
  CLI::Option* output = AddOption(stereo, "-o,--output", "FILE", command->output,
                                  "A .pfm of disparities, or a .png picture of them");
  const std::map<std::string, DisparityFormat> formats{
      {"pfm", kPfm}, {"png", kColour}, {"kitti", kKitti}};
  AddChoice(stereo, "--format", command->format, formats,
            "Whatever the name; kitti is a 16-bit PNG of 256ths")
      ->needs(output);
  const MethodOptions method_options = AddMatching(stereo, *command);
  AddScoring(stereo, *command);
  AddDepth(stereo, *command);

  stereo.callback([=, chosen = stereo.get_option("--method")] {
    const std::string method = chosen->empty() ? "bm" : chosen->as<std::string>();
    for (const auto& [option, methods] : method_options) {
      if (option->empty() || std::ranges::count(methods, method) != 0) continue;
      throw cli::UsageError(
          fmt::format("{} does not apply to --method {}", option->get_name(), method));
    }
    Run(*command);
  });
}

}  // namespace slotbench::tools
