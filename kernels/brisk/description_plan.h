#pragma once

#include <slotbench/brisk.h>
#include <slotbench/scratch.h>

#include <array>
#include <span>
#include <vector>

#include "kernels/brisk/pattern.h"

namespace slotbench::brisk {

inline constexpr int kPaddedPoints = 64;

template <typename T>
struct alignas(Scratch::kAlignment) PointLanes : std::array<T, kPaddedPoints> {};

// Some points of the pattern, laid out for vectors. Lanes beyond `count` hold point 0.
struct PointSet {
  PointSet(std::span<const uint8_t> points, const Scales& scales);

  struct Boxes {
    PointLanes<int32_t> half_side;
    PointLanes<uint32_t> reciprocal;
  };

  int count;
  PointLanes<int32_t> x{};
  PointLanes<int32_t> y{};
  PointLanes<int32_t> weight_x{};
  PointLanes<int32_t> weight_y{};
  std::array<Boxes, kScales> boxes;
};

// What description needs that does not depend on the image.
struct DescriptionPlan {
  DescriptionPlan(const BriskOptions& options, std::span<const PointPair> bit_pairs);

  bool upright;
  Scales scales;
  PointSet for_orientation;
  PointSet for_tests;
  std::vector<PointPair> pairs;  // As indices into `for_tests`.
};

}  // namespace slotbench::brisk
