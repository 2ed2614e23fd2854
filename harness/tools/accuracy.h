#pragma once

#include <cstdint>

#include "harness/tools/pfm.h"

namespace slotbench::tools {

// Over the pixels whose truth is known.
struct Accuracy {
  int64_t scored = 0;
  int64_t answered = 0;
  int64_t good = 0;  // Answered within the threshold.
  double total_error = 0;

  double BadPercent() const { return 100 - Percent(good); }
  double DensityPercent() const { return Percent(answered); }
  double MeanError() const { return total_error / static_cast<double>(answered); }

 private:
  double Percent(int64_t count) const {
    return 100 * static_cast<double>(count) / static_cast<double>(scored);
  }
};

Accuracy Score(const FloatImage& disparity, const FloatImage& truth, double threshold);

// Makes the truth unknown wherever the mask is not white, as in Middlebury's masks.
void ApplyMask(const cli::GreyImage& mask, FloatImage& truth);

}  // namespace slotbench::tools
