#include "harness/tools/stereo_methods.h"

#include <fmt/core.h>
#include <slotbench/adaptive.h>

#include <chrono>
#include <limits>

#include "harness/cli/errors.h"

namespace slotbench::tools {
namespace {

// What StereoOptions and AdaptiveOptions share.
template <class Options>
Options SearchAndChecks(const StereoSettings& settings) {
  Options options;
  options.disparities = settings.disparities;
  options.min_disparity = settings.min_disparity;
  Override(options.uniqueness_ratio, settings.uniqueness_ratio);
  Override(options.left_right_tolerance, settings.left_right_tolerance);
  Override(options.speckle_size, settings.speckle_size);
  Override(options.speckle_range, settings.speckle_range);
  return options;
}

StereoOptions BlockOptionsOf(const StereoSettings& settings) {
  auto options = SearchAndChecks<StereoOptions>(settings);
  Override(options.block, settings.block);
  Override(options.prefilter, settings.prefilter);
  Override(options.prefilter_size, settings.prefilter_size);
  Override(options.prefilter_cap, settings.prefilter_cap);
  Override(options.texture_threshold, settings.texture_threshold);
  return options;
}

ArmOptions ArmOptionsOf(const StereoSettings& settings, int longest_arm) {
  ArmOptions options;
  const int block = settings.block.value_or(2 * options.reach + 1);
  if (block < kMinBlock || block > 2 * longest_arm + 1 || block % 2 == 0) {
    throw cli::UsageError(
        fmt::format("the block must be odd, from {} to {}", kMinBlock, 2 * longest_arm + 1));
  }
  options.reach = block / 2;
  Override(options.tolerance, settings.edge_tolerance);
  return options;
}

// Runs match(left, right, out). Signed outputs are in sixteenths, and unsigned ones in pixels.
template <typename T, class Match>
StereoResult Timed(const cli::ImagePair& pair, int min_disparity, int runs, const Match& match) {
  using Clock = std::chrono::steady_clock;
  auto out = cli::Image<T>::Blank(pair.left.width, pair.left.height);
  auto quickest = Clock::duration::max();
  for (int run = 0; run < runs; ++run) {
    const auto start = Clock::now();
    const Status status = match(pair.left.view(), pair.right.view(), out.view());
    if (!status.ok()) throw cli::UsageError(status.message());
    quickest = std::min(quickest, Clock::now() - start);
  }
  const auto in_pixels = [&](T value) {
    if (!std::is_signed_v<T>) return static_cast<float>(value);
    if (value == InvalidDisparity(min_disparity)) return std::numeric_limits<float>::infinity();
    return static_cast<float>(value) / kDisparityScale;
  };
  return {out.Map(in_pixels), std::chrono::duration<double>(quickest).count()};
}

}  // namespace

StereoResult MatchPair(const cli::ImagePair& pair, const StereoSettings& settings,
                       const Parallel& parallel, int runs) {
  const auto with = [&]<typename T>(T, auto matcher) {
    return Timed<T>(pair, settings.min_disparity, runs,
                    [&](auto... views) { return matcher.Compute(views...); });
  };
  if (settings.method == StereoMethod::kBm) {
    return with(int16_t{}, StereoMatcher(BlockOptionsOf(settings), parallel));
  }
  if (settings.method == StereoMethod::kSad) {
    SadOptions options{.disparities = settings.disparities};
    Override(options.block, settings.block);
    return with(uint16_t{}, SadMatcher(options, parallel));
  }
  if (settings.method == StereoMethod::kAdaptive) {
    auto options = SearchAndChecks<AdaptiveOptions>(settings);
    options.arms = ArmOptionsOf(settings, kMaxRegionArm);
    options.fill = settings.fill;
    return with(int16_t{}, AdaptiveMatcher(options, parallel));
  }
  const ArmOptions options = ArmOptionsOf(settings, kMaxRectangleArm);
  auto windows = cli::Image<Arms>::Blank(pair.left.width, pair.left.height);
  IntegralMatcher matcher({settings.disparities}, parallel);
  return Timed<uint16_t>(pair, 0, runs, [&](auto left, auto right, auto out) {
    const Status status = FindArms(left, options, windows.view());
    return status.ok() ? matcher.Compute(left, right, windows.view(), out) : status;
  });
}

}  // namespace slotbench::tools
