#include "kernels/brisk/description_plan.h"

namespace slotbench::brisk {
namespace {

// In order, the points that the pairs name, or else every point.
std::vector<uint8_t> PointsOf(std::span<const PointPair> pairs, bool only_those_named) {
  std::array<bool, kPatternPoints> named{};
  for (const PointPair pair : pairs) named[pair.first] = named[pair.second] = true;
  std::vector<uint8_t> points;
  for (uint8_t point = 0; point < kPatternPoints; ++point) {
    if (named[point] || !only_those_named) points.push_back(point);
  }
  return points;
}

}  // namespace

PointSet::PointSet(std::span<const uint8_t> points, const Scales& scales)
    : count(static_cast<int>(points.size())) {
  for (int lane = 0; lane < kPaddedPoints; ++lane) {
    const Point point = lane < count ? kPoints[points[lane]] : Point{};
    x[lane] = point.x;
    y[lane] = point.y;
    weight_x[lane] = point.weight_x;
    weight_y[lane] = point.weight_y;
    for (int scale = 0; scale < kScales; ++scale) {
      boxes[scale].half_side[lane] = scales[scale].half_side[point.ring];
      boxes[scale].reciprocal[lane] = scales[scale].reciprocal[point.ring];
    }
  }
}

DescriptionPlan::DescriptionPlan(const BriskOptions& options, std::span<const PointPair> bit_pairs)
    : upright(options.upright),
      scales(MakeScales(options.pattern_scale)),
      for_orientation(PointsOf({}, false), scales),
      for_tests(PointsOf(bit_pairs, options.skip_unused_points), scales) {
  std::array<uint8_t, kPatternPoints> lanes{};
  uint8_t lane = 0;
  for (const uint8_t point : PointsOf(bit_pairs, options.skip_unused_points)) lanes[point] = lane++;
  for (const PointPair pair : bit_pairs) pairs.push_back({lanes[pair.first], lanes[pair.second]});
}

}  // namespace slotbench::brisk
