// The kernels that only the studies measure.

#include <slotbench/benchmark.h>

#include <cstdlib>
#include <memory>

#include "harness/studies/suite/jpeg.h"
#include "kernels/reference/matchers.h"

#ifdef __ARM_NEON
// From the static library, which asks it before each use of its NEON transform.
extern "C" int jsimd_can_fdct_ifast();  // NOLINT(readability-identifier-naming)
#endif

namespace slotbench::studies {
namespace {

using reference::Summation;

// The job of stereo_sad, by four ways of summing a window and with no SIMD.
const Kernel kWindowSums("window_sums", [](Case& c) {
  const SadOptions options{.disparities = c.Parameter("disparities", {16, 1, kMaxDisparities}),
                           .block = c.Parameter("block", {9, kMinBlock, kMaxBlock, 2, 15})};
  const auto left = c.Left();
  const auto right = c.Right();
  const auto disparity = c.Output<uint16_t>("disparity", left.width, left.height);

  const auto arm = static_cast<uint8_t>(options.block / 2);
  const auto row = std::make_shared<std::vector<Arms>>(left.width, Arms{arm, arm, arm, arm});
  const auto pool = std::make_shared<reference::Pool>();
  const auto by = [=](Summation summation) {
    return [=] {
      reference::IntegralSad(summation, *pool, left, right,
                             {row->data(), left.width, left.height, 0}, options.disparities,
                             disparity);
    };
  };
  const auto running = std::make_shared<reference::RunningSumMatcher>(options);
  c.Reference("running-sums", [=] { running->Compute(left, right, disparity); });
  c.Reference("integral", by(Summation::kIntegral));
  c.Reference("row-sums", by(Summation::kRowPrefixes));
  c.Reference("brute-force", by(Summation::kBruteForce));
});

void RequireNeon() {
#ifdef __ARM_NEON
  // The library looks for NEON in /proc/cpuinfo, which under QEMU is the host's.
  setenv("JSIMD_FORCENEON", "1", 1);
  if (jsimd_can_fdct_ifast() == 0) Fail("this libjpeg-turbo was built without its NEON code");
#endif
}

// There is nothing of ours to compare with the library, so its row is unchecked.
const Kernel kJpeg("jpeg", [](Case& c) {
  RequireNeon();
  const int quality = c.Parameter("quality", {75, 1, 100});
  const auto image = c.Image();
  uint32_t* bytes = c.Output<uint32_t>("bytes", 1, 1).data;
  const auto encode = [=, encoder = std::make_shared<JpegEncoder>()] {
    *bytes = static_cast<uint32_t>(encoder->Encode(image, quality).size());
    if (*bytes == 0) Fail(tjGetErrorStr());
  };
  c.Reference(encode).Unchecked();
  c.Peer("libjpeg-turbo", encode).Unchecked();
});

}  // namespace
}  // namespace slotbench::studies
