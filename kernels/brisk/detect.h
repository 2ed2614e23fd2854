#pragma once

#include <slotbench/brisk.h>
#include <slotbench/scratch.h>

#include <vector>

#include "kernels/brisk/pattern.h"
#include "kernels/brisk/steps.h"

namespace slotbench::brisk {

// Does the work of Brisk::Detect for valid views, except that it keeps any number of keypoints.
Status Detect(const BriskOptions& options, const Scales& scales, const BriskSteps& steps,
              ImageView<const uint8_t> image, ImageView<const uint8_t> mask,
              std::vector<Keypoint>& keypoints, Scratch& scratch);

}  // namespace slotbench::brisk
