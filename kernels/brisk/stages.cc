#include "kernels/brisk/stages.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/brisk/stages.cc"
#include <hwy/foreach_target.h>

#include "kernels/brisk/describe-inl.h"
#include "kernels/brisk/detect-inl.h"

#if HWY_ONCE
namespace slotbench {

HWY_EXPORT(DetectKeypoints);
HWY_EXPORT(DescribeKeypoints);

Status brisk::Detect(const BriskOptions& options, const Scales& scales, const BriskSteps& steps,
                     ImageView<const uint8_t> image, ImageView<const uint8_t> mask,
                     std::vector<Keypoint>& keypoints, Scratch& scratch) {
  return HWY_DYNAMIC_DISPATCH(DetectKeypoints)(options, scales, steps, image, mask, keypoints,
                                               scratch);
}

Status brisk::Describe(const DescriptionPlan& plan, const BriskSteps& steps,
                       const Parallel& parallel, ImageView<const uint8_t> image, Features& features,
                       Scratch& scratch) {
  return HWY_DYNAMIC_DISPATCH(DescribeKeypoints)(plan, steps, parallel, image, features, scratch);
}

}  // namespace slotbench
#endif
