#include "harness/tools/stereo_command.h"

#include <fmt/core.h>
#include <slotbench/threads.h>

#include <algorithm>
#include <cmath>

#include "harness/cli/errors.h"
#include "harness/cli/files.h"
#include "harness/cli/text_table.h"
#include "harness/tools/accuracy.h"

namespace slotbench::tools {
namespace {

using cli::UsageError;

void PrepareOutputs(StereoCommand& command) {
  if (command.output.empty() && command.depth.empty() && command.truth.empty()) {
    throw UsageError("there is nothing to do; give -o FILE, --depth FILE or --truth FILE");
  }
  if (!command.format) command.format = FormatOfName(command.output);
  if (!command.output.empty() && !command.format) {
    throw UsageError(
        fmt::format("{} ends in neither .pfm nor .png; give --format", command.output.string()));
  }
  if (command.depth.has_extension() && FormatOfName(command.depth) != DisparityFormat::kPfm) {
    throw UsageError(
        fmt::format("depth is written as PFM, so {} should end in .pfm", command.depth.string()));
  }
  cli::RequireOutputs({command.output, command.depth}, {command.left, command.right, command.truth,
                                                        command.mask, command.calibration_file});
}

void PrepareCalibration(StereoCommand& command) {
  if (!command.calibration_file.empty()) {
    command.calibration = ParseCalibration(cli::ReadFile(command.calibration_file, 1 << 16),
                                           command.calibration_file);
  }
  if (!command.depth.empty() && command.calibration.focal == 0) {
    throw UsageError("--depth needs --calib FILE, or --focal and --baseline");
  }
  Override(command.settings.disparities, command.calibration.disparities);
  Override(command.settings.disparities, command.disparities);
}

void RequireSize(const std::filesystem::path& file, int width, int height,
                 const cli::GreyImage& left) {
  if (width == left.width && height == left.height) return;
  throw UsageError(fmt::format("{} is for {}x{} pixels but the pair is {}x{}", file.string(), width,
                               height, left.width, left.height));
}

FloatImage ReadTruth(const StereoCommand& command, const cli::GreyImage& left) {
  FloatImage truth = ReadDisparity(command.truth, command.truth_scale);
  RequireSize(command.truth, truth.width, truth.height, left);
  if (!command.mask.empty()) {
    const cli::GreyImage mask = cli::ReadImage(command.mask);
    RequireSize(command.mask, mask.width, mask.height, left);
    ApplyMask(mask, truth);
  }
  if (std::ranges::none_of(truth.pixels, [](float value) { return std::isfinite(value); })) {
    throw UsageError(fmt::format("{} has no known disparity{}", command.truth.string(),
                                 command.mask.empty() ? "" : " where the mask is white"));
  }
  return truth;
}

std::string AccuracyTable(const Accuracy& accuracy, double threshold) {
  cli::TextTable table("lr");
  table.Add({"bad pixels", fmt::format("{:.2f}%", accuracy.BadPercent())},
            fmt::format("over {} from the truth or with no answer, of {} scored", threshold,
                        accuracy.scored));
  table.Add(
      {"mean error", accuracy.answered > 0 ? fmt::format("{:.3f}", accuracy.MeanError()) : "-"},
      "pixels, where there is an answer");
  table.Add({"density", fmt::format("{:.2f}%", accuracy.DensityPercent())}, "have an answer");
  return table.Render();
}

}  // namespace

void Run(StereoCommand command) {
  PrepareOutputs(command);
  PrepareCalibration(command);
  const StereoSettings& settings = command.settings;
  MatchPair({}, settings, {}, 1);  // Bad settings need not wait for the images.

  const cli::ImagePair pair = cli::ReadPair(command.left, command.right);
  RequireSize(command.calibration_file, command.calibration.width.value_or(pair.left.width),
              command.calibration.height.value_or(pair.left.height), pair.left);
  const FloatImage truth = command.truth.empty() ? FloatImage() : ReadTruth(command, pair.left);

  const Parallel threads = ThreadPool(command.threads);
  const auto [disparity, seconds] = MatchPair(pair, settings, threads, command.repeat);
  const int last = settings.min_disparity + settings.disparities - 1;
  if (!command.output.empty()) {
    cli::WriteFile(command.output,
                   EncodeDisparity(disparity, *command.format, settings.min_disparity, last));
  }
  if (!command.depth.empty()) {
    cli::WriteFile(command.depth, EncodePfm(Depth(disparity, command.calibration)));
  }

  // An output may be the standard output, which must then hold nothing else.
  const bool piped = cli::IsStandardOutput(command.output) || cli::IsStandardOutput(command.depth);
  fmt::print(piped ? stderr : stdout, "{}x{}, disparities {} to {}: {} ms on {} thread{}\n{}",
             disparity.width, disparity.height, settings.min_disparity, last,
             cli::Figure(1000 * seconds), threads.threads, threads.threads == 1 ? "" : "s",
             command.truth.empty() ? ""
                                   : AccuracyTable(Score(disparity, truth, command.bad_threshold),
                                                   command.bad_threshold));
}

}  // namespace slotbench::tools
