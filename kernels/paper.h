// The source papers' own designs, kept as baselines for the tuned kernels. They trust their
// arguments, which are those of the public functions.
#pragma once

#include <slotbench/brisk.h>
#include <slotbench/scratch.h>
#include <slotbench/stereo.h>

namespace slotbench::paper {

// The three steps by which the EV6x paper arrives at its block matcher.
enum class StereoStep : uint8_t {
  kInt32,       // 32-bit lanes, and a horizontal minimum for each pixel.
  kTransposed,  // 32-bit lanes; costs are turned so that a lane-wise minimum serves.
  kInt16,       // The same in 16-bit lanes, with the window sum read back saturated.
};

// kInt16 is exact only up to this block, and where no pixel's least cost reaches this limit.
inline constexpr int kMaxInt16Block = 21;
inline constexpr uint32_t kInt16CostLimit = 65535;

Status StereoSad(StereoStep step, ImageView<const uint8_t> left, ImageView<const uint8_t> right,
                 const SadOptions& options, ImageView<uint16_t> disparity, Scratch& scratch);

// The BRISK thesis's tests: fill two arrays with the operands, then compare them in vectors.
void BinaryTests(ImageView<const int32_t> intensities, const PointPair* pairs, int pair_count,
                 ImageView<uint8_t> descriptors);

}  // namespace slotbench::paper
