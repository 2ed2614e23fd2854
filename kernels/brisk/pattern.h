// BRISK's sampling pattern in fixed point: 60 points on 5 rings, at 64 scales and 1024 rotations.
// These numbers define the descriptor, for the kernel and for its reference.
#pragma once

#include <slotbench/brisk.h>

#include <array>
#include <cstdint>
#include <vector>

namespace slotbench::brisk {

inline constexpr int kRings = 5;
inline constexpr int kScales = 64;
inline constexpr int kRotations = 1024;

// The fraction bits of a Point's position, of a Scale's zoom, and of a smoothed intensity.
inline constexpr int kPointBits = 12;
inline constexpr int kZoomBits = 5;
inline constexpr int kIntensityBits = 10;

struct Point {
  int32_t x;  // At scale 0 and rotation 0.
  int32_t y;
  int32_t ring;
  // The gradient is a sum over 870 long pairs, of weight * (one intensity - the other). That is
  // linear, so these are the weights of all the point's pairs, added up.
  int32_t weight_x;
  int32_t weight_y;
};

extern const std::array<Point, kPatternPoints> kPoints;

// Intensities lose this many bits before they are weighed, so that the gradient fits in 32.
inline constexpr int kGradientShift = 4;

// The pattern at one scale. Its lengths are in units of 2^-fraction_bits pixels, the finest in
// which the sum over its largest box fits in 32 bits.
struct Scale {
  int32_t border;  // How many whole pixels a keypoint must be from each edge.
  int32_t fraction_bits;
  int32_t zoom;                             // Units per pixel of scale 0.
  std::array<int32_t, kRings> half_side;    // Of the box that smooths a point.
  std::array<uint32_t, kRings> reciprocal;  // sum * reciprocal / 2^32 is the intensity.

  bool Fits(const Keypoint& keypoint, int width, int height) const {
    const auto within = [this](float at, int side) {
      return at >= static_cast<float>(border) && at < static_cast<float>(side - border);
    };
    return within(keypoint.x, width) && within(keypoint.y, height);
  }

  // A keypoint's x or y, as units from the outer edge of the image's first pixel.
  int32_t FromEdge(float coordinate) const {
    constexpr int kBits = 12;
    const int32_t fine = static_cast<int32_t>(coordinate * (1 << kBits)) + (1 << (kBits - 1));
    return ((fine >> (kBits - 1 - fraction_bits)) + 1) >> 1;
  }
};

using Scales = std::array<Scale, kScales>;

Scales MakeScales(float pattern_scale);

// Which scale describes a keypoint of this size.
int ScaleIndex(float size);

// The cosine and sine of a rotation, times a zoom.
struct Turn {
  int32_t cos;
  int32_t sin;
};

Turn ZoomedTurn(int32_t zoom, int rotation);

struct Orientation {
  float degrees = 0;
  int rotation = 0;
};

Orientation OrientationOf(int32_t gradient_x, int32_t gradient_y);

// The pair of each bit, for valid options.
std::vector<PointPair> ChoosePairs(const BriskOptions& options);

}  // namespace slotbench::brisk
