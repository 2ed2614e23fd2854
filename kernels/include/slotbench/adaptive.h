// Stereo matching with a window of its own for each pixel, by precomputed sums: the time does not
// grow with the windows.
#pragma once

#include <slotbench/stereo.h>

#include <cstdint>

namespace slotbench {

// How many pixels a window reaches from its own, each way.
struct Arms {
  uint8_t left;
  uint8_t right;
  uint8_t up;
  uint8_t down;
};

inline constexpr int kMaxRectangleArm = kMaxBlock / 2;
inline constexpr int kMaxRegionArm = 28;

struct ArmOptions {
  int reach = 10;      // The longest arm, up to kMaxRectangleArm.
  int tolerance = 10;  // In grey levels.
};

// Each arm ends before the first pixel that differs from its own by over the tolerance, and so
// stops at an edge. It is at least 2 long, where the reach and the image's border allow.
Status FindArms(ImageView<const uint8_t> image, const ArmOptions& options, ImageView<Arms> arms);

struct IntegralOptions {
  int disparities = 64;  // The search covers 0 to disparities - 1.
};

// SadMatcher, with the rectangle that its arms span as each pixel's window.
class IntegralMatcher : public Matcher<IntegralOptions> {
 public:
  using Matcher::Matcher;

  Status Compute(ImageView<const uint8_t> left, ImageView<const uint8_t> right,
                 ImageView<const Arms> windows, ImageView<uint16_t> disparity);
};

// Those that StereoOptions has too mean the same.
struct AdaptiveOptions {
  int disparities = 64;
  int min_disparity = 0;
  ArmOptions arms = {};  // With a reach up to kMaxRegionArm.
  int uniqueness_ratio = 3;
  int left_right_tolerance = 1;
  int speckle_size = 200;
  int speckle_range = 8;
  bool fill = true;  // A gap takes the lesser disparity of its two ends in the row.
};

// The accurate matcher. A pixel's region is made of row segments: the left and right arms of every
// pixel on its own upper and lower arm. It compares both gradients, each difference truncated, and
// gives sixteenths of a pixel or InvalidDisparity.
class AdaptiveMatcher : public Matcher<AdaptiveOptions> {
 public:
  using Matcher::Matcher;

  // With the arms that FindArms gives the left image.
  Status Compute(ImageView<const uint8_t> left, ImageView<const uint8_t> right,
                 ImageView<int16_t> disparity);

  // With your own, of up to kMaxRegionArm.
  Status Compute(ImageView<const uint8_t> left, ImageView<const uint8_t> right,
                 ImageView<const Arms> regions, ImageView<int16_t> disparity);
};

}  // namespace slotbench
