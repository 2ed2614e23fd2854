// The vector code behind Brisk, which has checked the options and the views.
#pragma once

#include <slotbench/brisk.h>
#include <slotbench/scratch.h>

#include <vector>

#include "kernels/brisk/description_plan.h"
#include "kernels/brisk/steps.h"

namespace slotbench::brisk {

// It keeps any number of keypoints.
Status Detect(const BriskOptions& options, const Scales& scales, const BriskSteps& steps,
              ImageView<const uint8_t> image, ImageView<const uint8_t> mask,
              std::vector<Keypoint>& keypoints, Scratch& scratch);

Status Describe(const DescriptionPlan& plan, const BriskSteps& steps, const Parallel& parallel,
                ImageView<const uint8_t> image, Features& features, Scratch& scratch);

}  // namespace slotbench::brisk
