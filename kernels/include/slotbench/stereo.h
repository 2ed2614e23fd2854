// Block matching on a rectified pair: left pixel x is matched with right pixel x - d.
#pragma once

#include <slotbench/image.h>
#include <slotbench/parallel.h>
#include <slotbench/scratch.h>
#include <slotbench/status.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

namespace slotbench {

inline constexpr int kMinBlock = 3;
inline constexpr int kMaxBlock = 255;
inline constexpr int kMaxDisparities = 1024;

// Fractional disparities are in sixteenths of a pixel.
inline constexpr int kDisparityScale = 16;

// The furthest from zero that a search may reach, so that its sixteenths fit in 16 bits.
inline constexpr int kDisparityLimit = 2047;

// What a matcher writes where it has no answer.
constexpr int16_t InvalidDisparity(int min_disparity) {
  return static_cast<int16_t>((min_disparity - 1) * kDisparityScale);
}

// What every matcher has. Keep one from frame to frame, as it reuses its scratch memory; it serves
// one call at a time.
template <class Options>
class Matcher {
 public:
  explicit Matcher(const Options& options = {}, Parallel parallel = {})
      : options_(options), parallel_(std::move(parallel)) {}

  // They may change between frames.
  Options& options() { return options_; }
  const Options& options() const { return options_; }
  Parallel& parallel() { return parallel_; }

  std::size_t scratch_bytes() const {
    return scratch_.size() + frame_scratch_.size() + input_scratch_.size();
  }

 protected:
  Options options_;
  Parallel parallel_;
  Scratch scratch_;        // For one step of the work.
  Scratch frame_scratch_;  // For frames that pass from step to step.
  Scratch input_scratch_;  // For an input that the caller left out.
};

enum class Prefilter : uint8_t { kNormalizedResponse, kXSobel };

struct Rectangle {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
};

// The defaults and meanings are cv::StereoBM's.
struct StereoOptions {
  int disparities = 64;  // Any number from 1 to 2048.
  int block = 21;        // The side of the window; odd, from 3 to 255.
  int min_disparity = 0;
  Prefilter prefilter = Prefilter::kXSobel;
  int prefilter_size = 9;         // Of the normalised response; odd, from 5 to 255.
  int prefilter_cap = 31;         // From 1 to 63.
  int texture_threshold = 10;     // The least sum of the prefilter's response over the window.
  int uniqueness_ratio = 15;      // By how many percent the winner must lead; 0 is off.
  int left_right_tolerance = -1;  // In pixels; negative is off.
  int speckle_size = 0;           // Patches of up to this many pixels are dropped; 0 is off.
  int speckle_range = 0;          // The largest step within a patch, in sixteenths.
  std::optional<Rectangle> region = std::nullopt;  // Pixels outside it are not matched.
};

// Gives the disparities of cv::StereoBM, in sixteenths of a pixel, or InvalidDisparity.
class StereoMatcher : public Matcher<StereoOptions> {
 public:
  using Matcher::Matcher;

  Status Compute(ImageView<const uint8_t> left, ImageView<const uint8_t> right,
                 ImageView<int16_t> disparity);
};

struct SadOptions {
  int disparities = 64;  // The search covers 0 to disparities - 1.
  int block = 21;        // The side of the window; odd.
};

// Gives every pixel the disparity, in whole pixels, whose window has the least sum of absolute
// differences. Edge pixels repeat outward, and a tie goes to the largest disparity.
class SadMatcher : public Matcher<SadOptions> {
 public:
  using Matcher::Matcher;

  Status Compute(ImageView<const uint8_t> left, ImageView<const uint8_t> right,
                 ImageView<uint16_t> disparity);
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
