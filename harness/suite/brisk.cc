#include <slotbench/benchmark.h>
#include <slotbench/brisk.h>

#include "kernels/paper.h"
#include "kernels/reference/reference.h"

namespace slotbench::suite {
namespace {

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
