// The images that studies make or reshape, with OpenCV.
#pragma once

#include <cstdint>
#include <opencv2/core.hpp>

#include "harness/cli/grey_image.h"
#include "harness/cli/plan.h"
#include "harness/tools/homography.h"

namespace slotbench::studies {

// It shares the image's pixels.
cv::Mat AsMat(const cli::GreyImage& image);
cli::GreyImage AsImage(const cv::Mat& pixels);

cli::GreyImage Resized(const cli::GreyImage& image, cli::Size size);

struct View {
  cli::GreyImage image;
  tools::Homography from_first;  // From view 0 of the same poster.
};

// A flat poster of overlapping shapes of all sizes, which has corners at every scale and contrast.
// View 0 faces it, and later ones are more and more turned, tilted, dim and noisy.
View GeneratePoster(uint64_t seed, int view, cli::Size size);

}  // namespace slotbench::studies
