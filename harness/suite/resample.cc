#include <slotbench/benchmark.h>
#include <slotbench/resample.h>

#include "harness/suite/copy.h"
#include "harness/suite/peers.h"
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

}  // namespace
}  // namespace slotbench::suite
