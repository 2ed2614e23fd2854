#include "harness/tools/accuracy.h"

#include <cmath>
#include <limits>

namespace slotbench::tools {

Accuracy Score(const FloatImage& disparity, const FloatImage& truth, double threshold) {
  Accuracy accuracy;
  for (size_t i = 0; i < truth.pixels.size(); ++i) {
    if (!std::isfinite(truth.pixels[i])) continue;
    ++accuracy.scored;
    if (!std::isfinite(disparity.pixels[i])) continue;
    const double error = std::abs(double{disparity.pixels[i]} - truth.pixels[i]);
    ++accuracy.answered;
    accuracy.total_error += error;
    if (error <= threshold) ++accuracy.good;
  }
  return accuracy;
}

void ApplyMask(const cli::GreyImage& mask, FloatImage& truth) {
  for (size_t i = 0; i < truth.pixels.size(); ++i) {
    if (mask.pixels[i] != 255) truth.pixels[i] = std::numeric_limits<float>::infinity();
  }
}

}  // namespace slotbench::tools
