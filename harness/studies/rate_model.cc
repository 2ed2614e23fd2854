#include "harness/studies/rate_model.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

namespace slotbench::studies {
namespace {

using Points = std::span<const RatePoint>;

template <class Value>
double MeanOf(Points points, const Value& value) {
  double sum = 0;
  for (const RatePoint& point : points) sum += value(point);
  return sum / static_cast<double>(points.size());
}

// One count of keypoints: min(slope * rate + offset, ceiling).
struct BentLine {
  double keypoints = 0;
  double offset = 0;
  double ceiling = 0;
  double squared_error = std::numeric_limits<double>::infinity();
};

// Tries each place for the bend.
BentLine FitBentLine(Points curve, double slope) {
  BentLine best;
  for (size_t rising = 1; rising < curve.size(); ++rising) {
    BentLine line{
        static_cast<double>(curve[0].keypoints),
        MeanOf(curve.first(rising), [&](const RatePoint& at) { return at.map - slope * at.rate; }),
        MeanOf(curve.subspan(rising), [](const RatePoint& at) { return at.map; }), 0};
    for (const RatePoint& at : curve) {
      line.squared_error +=
          std::pow(std::min(slope * at.rate + line.offset, line.ceiling) - at.map, 2);
    }
    if (line.squared_error < best.squared_error) best = line;
  }
  return best;
}

// The least-squares line through {x, y} points, as {intercept, slope}.
std::pair<double, double> FitLine(const std::vector<std::pair<double, double>>& points) {
  const auto count = static_cast<double>(points.size());
  double mean_x = 0;
  double mean_y = 0;
  for (const auto& [x, y] : points) {
    mean_x += x / count;
    mean_y += y / count;
  }
  double covariance = 0;
  double variance = 0;
  for (const auto& [x, y] : points) {
    covariance += (x - mean_x) * (y - mean_y);
    variance += (x - mean_x) * (x - mean_x);
  }
  return {mean_y - covariance / variance * mean_x, covariance / variance};
}

RateModel FitWithSlope(Points points, double slope) {
  std::vector<std::pair<double, double>> offsets;
  std::vector<std::pair<double, double>> ceilings;
  while (!points.empty()) {
    const size_t length = std::ranges::count(points, points[0].keypoints, &RatePoint::keypoints);
    const BentLine line = FitBentLine(points.first(length), slope);
    offsets.emplace_back(line.keypoints, line.offset);
    ceilings.emplace_back(1 / line.keypoints, line.ceiling);
    points = points.subspan(length);
  }
  RateModel model{.slope = slope};
  std::tie(model.alpha, model.beta) = FitLine(offsets);
  std::tie(model.delta, model.gamma) = FitLine(ceilings);
  return model;
}

}  // namespace

double RateModel::Map(double keypoints, double rate) const {
  return std::min(slope * rate + alpha + beta * keypoints, delta + gamma / keypoints);
}

double RateModel::RootMeanSquareError(Points points) const {
  return std::sqrt(MeanOf(points, [&](const RatePoint& at) {
    return std::pow(Map(at.keypoints, at.rate) - at.map, 2);
  }));
}

// Of the quadratic's two roots this is the positive one. Equation 2.27 prints the other sign.
std::optional<double> RateModel::BestKeypoints(double rate) const {
  if (beta >= 0 || gamma >= 0) return std::nullopt;
  const double b = alpha - delta + slope * rate;
  return (-b - std::sqrt(b * b + 4 * beta * gamma)) / (2 * beta);
}

// The error is not smooth in the slope, so slopes are tried in steps of 1%.
RateModel FitRateModel(Points points) {
  constexpr int kSteps = 2000;
  RateModel best = FitWithSlope(points, 0);
  for (int step = 0; step < kSteps; ++step) {
    const RateModel model = FitWithSlope(points, 0.1 * std::pow(0.99, step));
    if (model.RootMeanSquareError(points) < best.RootMeanSquareError(points)) best = model;
  }
  return best;
}

}  // namespace slotbench::studies
