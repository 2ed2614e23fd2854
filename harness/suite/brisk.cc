#include <slotbench/benchmark.h>
#include <slotbench/brisk.h>
#include <slotbench/resample.h>

#include "harness/suite/copy.h"
#include "harness/suite/peers.h"
#include "kernels/paper.h"
#include "kernels/reference/reference.h"

namespace slotbench::suite {
namespace {

// The peers stretch what is left over rather than drop it, so they are given whole blocks only.
Image WholeBlocks(Image image, int side) {
  return image.Crop(0, 0, image.width / side * side, image.height / side * side);
}

const Kernel kHalfSample("halfsample", [](Case& c) {
  const Image image = c.Image();
  const auto out = c.Output<uint8_t>("half", HalfSize(image.width), HalfSize(image.height));
  c.Reference([=] { reference::HalfSample(image, out); });
  c.Variant("tuned", [=] { Require(HalfSample(image, out)); });
  c.Variant("copy", [=] { MoveHalf(image, out); }).Unchecked();
  if constexpr (kHaveOpenCv) c.Peer("opencv", [=] { opencv::Resize(WholeBlocks(image, 2), out); });
  if constexpr (kHaveLibyuv) c.Peer("libyuv", [=] { libyuv::Resize(WholeBlocks(image, 2), out); });
});

const Kernel kTwoThirdSample("twothirdsample", [](Case& c) {
  const Image image = c.Image();
  const auto out =
      c.Output<uint8_t>("two thirds", TwoThirdSize(image.width), TwoThirdSize(image.height));
  c.Reference([=] { reference::TwoThirdSample(image, out); });
  c.Variant("tuned", [=] { Require(TwoThirdSample(image, out)); });
  c.Variant("copy", [=] { MoveTwoThirds(image, out); }).Unchecked();
  if constexpr (kHaveOpenCv) c.Peer("opencv", [=] { opencv::Resize(WholeBlocks(image, 3), out); });
  if constexpr (kHaveLibyuv) {
    c.Peer("libyuv", [=] { libyuv::Resize(WholeBlocks(image, 3), out); }).Unchecked();
  }
});

const Kernel kBinaryTests("binary_tests", [](Case& c) {
  const int keypoints = c.Parameter("keypoints", {1024, 1, 16384});
  const int count = c.Parameter("pairs", {kMaxPairs, kMinPairs, kMaxPairs});
  const auto intensities =
      c.Input<int32_t>("intensities", kPatternPoints, keypoints, {0, (1 << 18) - 1});
  const auto* pairs = reinterpret_cast<const PointPair*>(
      c.Input<uint8_t>("pairs", 2 * count, 1, {0, kPatternPoints - 1}).data);
  const auto out = c.Output<uint8_t>("descriptors", DescriptorBytes(count), keypoints);
  c.Work("keypoint", keypoints);
  c.Reference([=] { reference::BinaryTests(intensities, pairs, count, out); });
  c.Variant("paper", [=] { paper::BinaryTests(intensities, pairs, count, out); });
  c.Variant("tuned", [=] { Require(BinaryTests(intensities, pairs, count, out)); });
});

}  // namespace
}  // namespace slotbench::suite
