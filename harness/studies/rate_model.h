// The thesis's model of accuracy against rate, its equations 2.23 to 2.27. With M keypoints,
//
//   MAP = min(slope * rate + alpha + beta * M, delta + gamma / M).
#pragma once

#include <optional>
#include <span>

namespace slotbench::studies {

// One way to describe an image, and what comes of it.
struct RatePoint {
  int keypoints;  // The most that are sent.
  int bits;       // Of each descriptor, before coding.
  double sent;    // The mean number of keypoints,
  double rate;    // and of bits, for an image.
  double map;
};

struct RateModel {
  double slope = 0;
  double alpha = 0;
  double beta = 0;
  double gamma = 0;
  double delta = 0;

  double Map(double keypoints, double rate) const;
  double RootMeanSquareError(std::span<const RatePoint> points) const;

  // Where the two pieces meet. There is no such place unless keypoints both cost and help.
  std::optional<double> BestKeypoints(double rate) const;
};

// The points are in order of keypoints, of which there are two counts at least, and then of rate.
RateModel FitRateModel(std::span<const RatePoint> points);

}  // namespace slotbench::studies
