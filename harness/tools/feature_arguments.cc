#include "harness/tools/feature_arguments.h"

#include <cmath>
#include <memory>

#include "harness/cli/errors.h"

namespace slotbench::tools {
namespace {

using cli::AddOption;

void AddThreads(CLI::App& command, BriskArguments& arguments) {
  AddOption(command, "--threads", "N", arguments.threads, "Default: one for each processor")
      ->check(CLI::Range(1, 1024).description(""));
}

void AddFeatures(CLI::App& app) {
  const auto arguments = std::make_shared<FeaturesArguments>();
  CLI::App& command =
      *app.add_subcommand("features", "Write an image's BRISK keypoints and descriptors");
  AddOption(command, "image", "FILE", arguments->image, "The image")->required();
  AddOption(command, "-o,--output", "FILE", arguments->output,
            "The JSON file (default: IMAGE's name, here, as .features.json)");
  AddOption(command, "--picture", "FILE", arguments->picture, "Also draw the keypoints, as PNG");
  AddOption(command, "--mask", "FILE", arguments->mask,
            "An image that is black where no keypoint is wanted");
  AddBriskOptions(command, arguments->brisk);
  AddThreads(command, arguments->brisk);
  command.callback([arguments] { RunFeatures(*arguments); });
}

void AddMatch(CLI::App& app) {
  const auto arguments = std::make_shared<MatchArguments>();
  CLI::App& command =
      *app.add_subcommand("match", "Match the BRISK features of two images, and draw the matches");
  AddOption(command, "a", "FILE", arguments->a, "An image, or a .json file from `features`")
      ->required();
  AddOption(command, "b", "FILE", arguments->b, "Another")->required();
  AddOption(command, "-o,--output,--picture", "FILE", arguments->picture,
            "The picture, as PNG (default for two images: A-B.matches.png)");
  AddOption(command, "--csv", "FILE", arguments->csv, "Also list the matches there");
  CLI::Option* truth = AddOption(command, "--homography", "FILE", arguments->homography,
                                 "The true 3x3 map from A to B; counts the correct matches");
  AddOption(command, "--tolerance", "PIXELS", arguments->tolerance,
            "How far a correct match may be out (default: 3)")
      ->needs(truth);
  AddOption(command, "--ratio", "X", arguments->options.ratio,
            "The ratio test, up to 1; 0 is off (default: 0.8)");
  command.add_flag("--cross-check", arguments->options.cross_check,
                   "Keep only matches that are nearest both ways");
  AddBriskOptions(command, arguments->brisk);
  AddThreads(command, arguments->brisk);
  command.callback([arguments] {
    if (std::isnan(arguments->tolerance) || arguments->tolerance < 0) {
      throw cli::UsageError("--tolerance must be 0 or more");
    }
    RunMatch(*arguments);
  });
}

}  // namespace

// The library checks the ranges.
void AddBriskOptions(CLI::App& command, BriskArguments& arguments) {
  BriskOptions& options = arguments.options;
  AddOption(command, "--threshold", "N", options.threshold,
            "The least FAST score, 1 to 255 (default: 30)");
  AddOption(command, "--octaves", "N", options.octaves, "0 to 8 (default: 3)");
  AddOption(command, "--keep", "M", arguments.keep,
            "Keep only the strongest M keypoints; 0 keeps all")
      ->check(CLI::Range(0, std::numeric_limits<int>::max()).description(""));
  command.add_flag_callback(
      "--no-interpolation", [&options] { options.interpolate_layers = false; },
      "Take the nearest score of the layers above and below");
  AddOption(command, "--pattern-scale", "X", options.pattern_scale, "0.25 to 4 (default: 1)");
  AddOption(command, "--bits", "N", options.bits,
            "The descriptor's length, 8 to 512 (default: 512)")
      ->each([&arguments](const std::string&) { arguments.bits_given = true; });
  AddOption(command, "--pairs", "FILE", arguments.pair_file,
            "The pairs to compare, one on each line");
  command.add_flag("--upright", options.upright, "Take every angle as 0");
}

void AddFeatureCommands(CLI::App& app) {
  AddFeatures(app);
  AddMatch(app);
}

}  // namespace slotbench::tools
