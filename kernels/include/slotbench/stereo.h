// Block matching on a rectified pair: left pixel x is matched with right pixel x - d.
#pragma once

#include <slotbench/image.h>
#include <slotbench/scratch.h>
#include <slotbench/status.h>

#include <cstddef>
#include <cstdint>

namespace slotbench {

inline constexpr int kMinBlock = 3;
inline constexpr int kMaxBlock = 255;
inline constexpr int kMaxDisparities = 1024;

struct SadOptions {
  int disparities = 64;  // The search covers 0 to disparities - 1.
  int block = 21;        // The side of the window; odd.
};

// Gives every pixel the disparity, in whole pixels, whose window has the least sum of absolute
// differences. Edge pixels repeat outward, and a tie goes to the largest disparity.
class SadMatcher {
 public:
  explicit SadMatcher(const SadOptions& options = {}) : options_(options) {}

  Status Compute(ImageView<const uint8_t> left, ImageView<const uint8_t> right,
                 ImageView<uint16_t> disparity);

  std::size_t scratch_bytes() const { return scratch_.size(); }

 private:
  SadOptions options_;
  Scratch scratch_;
};

// The same row of the left and the right image.
struct StereoRow {
  const uint8_t* left = nullptr;
  const uint8_t* right = nullptr;
};

// Moves a window of rows down by one. With a(x, d) = |left[x] - right[max(x - d, 0)]|,
//
//   columns.At(d, x) += a(x, d) of `entering` - a(x, d) of `leaving`     (modulo 65,536)
//
// so `columns` has a row for each pixel and is as wide as there are disparities. While the window
// is still filling, pass `{}` as `leaving`.
Status UpdateColumnSums(StereoRow entering, StereoRow leaving, ImageView<uint16_t> columns);

}  // namespace slotbench
