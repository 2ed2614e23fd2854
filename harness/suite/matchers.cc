// The stereo matchers that build on the block matcher of stereo.cc.

#include <slotbench/adaptive.h>
#include <slotbench/benchmark.h>

#include <algorithm>
#include <memory>

#include "harness/suite/peers.h"
#include "kernels/reference/matchers.h"

namespace slotbench::suite {
namespace {

using reference::Summation;

// Slower variants run only when named.
constexpr double kMostSteps = 3e6;

// The scalar forms are worth waiting for on a real processor.
bool TooSlowToEmulate(const Case& c, double steps) { return c.emulated() && steps > kMostSteps; }

// What StereoOptions and AdaptiveOptions share.
template <class Options>
Options SearchAndChecks(Case& c) {
  Options options;
  const auto ask = [&](const char* name, int& value, int least, int most, int most_checked) {
    value = c.Parameter(name, {value, least, most, 1, most_checked});
  };
  ask("disparities", options.disparities, 1, kMaxDisparities, 150);
  ask("min_disparity", options.min_disparity, -32, kMaxDisparities, 8);
  ask("uniqueness_ratio", options.uniqueness_ratio, 0, 1000, 120);
  ask("left_right_tolerance", options.left_right_tolerance, -1, 255, 2);
  ask("speckle_size", options.speckle_size, 0, 1 << 20, 200);
  ask("speckle_range", options.speckle_range, 0, 4096, 64);
  return options;
}

double Cells(Image left, int disparities) { return 1.0 * left.width * left.height * disparities; }

// Where OpenCV runs, and has none of the defects that docs/stereo.md lists.
bool OpenCvIsSound(const StereoOptions& options, Image left) {
  const int side = std::min(left.width, left.height);
  return options.disparities % 16 == 0 && options.min_disparity <= 0 && options.block >= 5 &&
         options.block < side && options.prefilter_size / 2 < side &&
         options.disparities + options.block < left.width &&
         (options.left_right_tolerance < 0 || (options.block <= 21 && options.prefilter_cap <= 31));
}

const Kernel kStereoBm("stereo_bm", {.check_margin = 80}, [](Case& c) {
  auto options = SearchAndChecks<StereoOptions>(c);
  options.block = c.Parameter("block", {options.block, kMinBlock, kMaxBlock, 2, 41});
  options.prefilter = static_cast<Prefilter>(c.Parameter("prefilter", {1, 0, 1}));
  options.prefilter_size = c.Parameter("prefilter_size", {options.prefilter_size, 5, 255, 2, 41});
  options.prefilter_cap = c.Parameter("prefilter_cap", {options.prefilter_cap, 1, 63});
  options.texture_threshold =
      c.Parameter("texture_threshold", {options.texture_threshold, 0, 1 << 22, 1, 500});
  const Image left = c.Left();
  const Image right = c.Right();
  const auto disparity = c.Output<int16_t>("disparity", left.width, left.height);

  const auto pool = std::make_shared<reference::Pool>();
  const auto by = [=](Summation summation) {
    return [=] { reference::StereoBm(summation, *pool, left, right, options, disparity); };
  };
  c.Reference(by(Summation::kBruteForce))
      .TooSlowIf(Cells(left, options.disparities) * options.block * options.block > kMostSteps);
  c.Reference("scalar", by(Summation::kIntegral))
      .TooSlowIf(TooSlowToEmulate(c, Cells(left, options.disparities)));
  const auto matcher = std::make_shared<StereoMatcher>(options);
  c.Variant("tuned", [=] { Require(matcher->Compute(left, right, disparity)); });
  if constexpr (kHaveOpenCv) {
    c.Peer("opencv", opencv::StereoBm(left, right, options, disparity))
        .OnlyIf([=] { return OpenCvIsSound(options, left); },
                "settings that OpenCV takes and has no defect at");
  }
});

const Kernel kIntegralSad("integral_sad", [](Case& c) {
  const int disparities = c.Parameter("disparities", {64, 1, kMaxDisparities, 1, 300});
  const int reach = c.Parameter("reach", {ArmOptions().reach, 0, kMaxRectangleArm, 1, 40});
  const Image left = c.Left();
  const Image right = c.Right();
  const Image bytes =
      c.Input<uint8_t>("arms", left.width * int{sizeof(Arms)}, left.height,
                       {0, static_cast<uint8_t>(reach)}, {.alignment = sizeof(Arms)});
  const ImageView<const Arms> windows{reinterpret_cast<const Arms*>(bytes.data), left.width,
                                      left.height, bytes.stride / int{sizeof(Arms)}};
  const auto disparity = c.Output<uint16_t>("disparity", left.width, left.height);

  const auto pool = std::make_shared<reference::Pool>();
  const auto by = [=](Summation summation) {
    return [=] {
      reference::IntegralSad(summation, *pool, left, right, windows, disparities, disparity);
    };
  };
  c.Reference(by(Summation::kBruteForce))
      .TooSlowIf(Cells(left, disparities) * (reach + 1) * (reach + 1) > kMostSteps);
  c.Reference("paper", by(Summation::kIntegral))
      .TooSlowIf(TooSlowToEmulate(c, Cells(left, disparities)));
  const auto matcher = std::make_shared<IntegralMatcher>(IntegralOptions{disparities});
  c.Variant("tuned", [=] { Require(matcher->Compute(left, right, windows, disparity)); });
});

const Kernel kAdaptiveSad("adaptive_sad", {.check_margin = 24}, [](Case& c) {
  auto options = SearchAndChecks<AdaptiveOptions>(c);
  options.arms = {.reach = c.Parameter("reach", {options.arms.reach, 0, kMaxRegionArm}),
                  .tolerance = c.Parameter("edge_tolerance", {options.arms.tolerance, 0, 255})};
  options.fill = c.Parameter("fill", {1, 0, 1}) != 0;
  const Image left = c.Left();
  const Image right = c.Right();
  const auto disparity = c.Output<int16_t>("disparity", left.width, left.height);

  const auto arms = std::make_shared<std::vector<Arms>>();
  const auto pool = std::make_shared<reference::Pool>();
  const auto by = [=](Summation summation) {
    return [=] {
      arms->resize(static_cast<size_t>(left.width) * static_cast<size_t>(left.height));
      const ImageView<Arms> regions{arms->data(), left.width, left.height, left.width};
      reference::FindArms(left, options.arms, regions);
      reference::AdaptiveSad(summation, *pool, left, right, regions, options, disparity);
    };
  };
  const int side = 2 * options.arms.reach + 1;
  const double segments = Cells(left, options.disparities) * side;
  c.Reference(by(Summation::kBruteForce)).TooSlowIf(segments * side > kMostSteps);
  c.Reference("paper", by(Summation::kRowPrefixes)).TooSlowIf(TooSlowToEmulate(c, segments));
  c.Reference("scalar", by(Summation::kIntegral))
      .TooSlowIf(TooSlowToEmulate(c, Cells(left, options.disparities)));
  const auto matcher = std::make_shared<AdaptiveMatcher>(options);
  c.Variant("tuned", [=] { Require(matcher->Compute(left, right, disparity)); });
  if constexpr (kHaveOpenCv) {
    c.Peer("opencv", opencv::StereoSgbm(left, right, options.disparities, disparity))
        .Unchecked()
        .OnlyIf(
            [=] { return options.disparities % 16 == 0 && options.disparities + 5 < left.width; },
            "disparities in sixteens, and a wider image");
  }
});

}  // namespace
}  // namespace slotbench::suite
