// Other libraries' versions of the built-in kernels, on one thread. They are linked only where the
// flags below say so.
#pragma once

#include <slotbench/benchmark.h>
#include <slotbench/brisk.h>
#include <slotbench/match.h>
#include <slotbench/stereo.h>

#include <cstdint>

namespace slotbench::suite {

#ifdef SLOTBENCH_HAVE_OPENCV
inline constexpr bool kHaveOpenCv = true;
#else
inline constexpr bool kHaveOpenCv = false;
#endif

#ifdef SLOTBENCH_HAVE_LIBYUV
inline constexpr bool kHaveLibyuv = true;
#else
inline constexpr bool kHaveLibyuv = false;
#endif

using Image = ImageView<const uint8_t>;

namespace opencv {

uint64_t Sad(Image a, Image b);

// The mean over each output pixel's area.
void Resize(Image image, ImageView<uint8_t> out);

// cv::BRISK, which has only the threshold, the octaves and the pattern scale of the options. It is
// set up in the first run, and its results are dropped. Its detection also finds the angles.
Case::Run BriskDetect(Image image, const BriskOptions& options);
Case::Run BriskDescribe(Image image, const BriskOptions& options,
                        const std::vector<Keypoint>& keypoints);
Case::Run BriskDetectAndDescribe(Image image, const BriskOptions& options);

// cv::BFMatcher::knnMatch. Each row of `out` is a NearestTwo.
void FindNearestTwo(DescriptorRows query, DescriptorRows train, ImageView<int32_t> out);

Case::Run StereoBm(Image left, Image right, const StereoOptions& options, ImageView<int16_t> out);

// cv::StereoSGBM in its quickest mode, 3WAY, with a block of 5 and penalties of 200 and 800.
Case::Run StereoSgbm(Image left, Image right, int disparities, ImageView<int16_t> out);

}  // namespace opencv

namespace libyuv {

// With the box filter, which above a half is bilinear.
void Resize(Image image, ImageView<uint8_t> out);

}  // namespace libyuv
}  // namespace slotbench::suite
