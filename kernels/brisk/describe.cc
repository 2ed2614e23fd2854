// BRISK's description. Each keypoint's pattern is smoothed upright to find its orientation, and
// again turned by that; then the binary tests run on a batch of keypoints.

#include "kernels/brisk/describe.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/brisk/describe.cc"
#include <hwy/foreach_target.h>

#include "kernels/brisk/integral-inl.h"
#include "kernels/brisk/smooth-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {
namespace {

using brisk::DescriptionPlan;
using brisk::kPaddedPoints;
using Image = ImageView<const uint8_t>;

constexpr int kBatch = 64;

struct Window {
  int left;
  int top;
  int width;
  int height;
};

// The pixels that a keypoint's pattern can touch, widened to whole vectors if there is room.
Window WindowAround(const Keypoint& keypoint, int border, Image image) {
  const int side = 2 * border + 1;
  const int width = std::min(RoundUp(side, kIntegralStep), image.width);
  return {std::min(static_cast<int>(keypoint.x) - border, image.width - width),
          static_cast<int>(keypoint.y) - border, width, side};
}

HWY_INLINE brisk::Orientation Orient(const brisk::PointSet& points, const int32_t* intensities) {
  const DI32 d;
  VI32 x = hn::Zero(d);
  VI32 y = hn::Zero(d);
  for (int i = 0; i < kPatternPoints; i += kLanes<D32>) {
    const VI32 values = hn::ShiftRight<brisk::kGradientShift>(hn::Load(d, intensities + i));
    x = hn::MulAdd(values, hn::Load(d, &points.weight_x[i]), x);
    y = hn::MulAdd(values, hn::Load(d, &points.weight_y[i]), y);
  }
  return brisk::OrientationOf(hn::ReduceSum(d, x), hn::ReduceSum(d, y));
}

// Sets the keypoint's angle and its intensities. `integral` is that of `window`.
void Sample(const DescriptionPlan& plan, ImageView<const uint32_t> integral, const Window& window,
            int scale_index, Keypoint& keypoint, int32_t* intensities) {
  const brisk::Scale& scale = plan.scales[scale_index];
  Pose pose{scale.FromEdge(keypoint.x) - (window.left << scale.fraction_bits),
            scale.FromEdge(keypoint.y) - (window.top << scale.fraction_bits),
            scale_index,
            scale.fraction_bits,
            {scale.zoom, 0}};
  brisk::Orientation orientation;
  if (!plan.upright) {
    Smooth(plan.for_orientation, pose, integral, intensities);
    orientation = Orient(plan.for_orientation, intensities);
    pose.turn = brisk::ZoomedTurn(scale.zoom, orientation.rotation);
  }
  keypoint.angle = orientation.degrees;
  Smooth(plan.for_tests, pose, integral, intensities);
}

Status DescribeKeypoints(const DescriptionPlan& plan, const BriskSteps& steps, Image image,
                         Features& features, Scratch& scratch) {
  std::vector<Keypoint>& keypoints = features.keypoints;
  ScratchLayout layout;
  const auto batch_array = layout.Add<int32_t>(kBatch * kPaddedPoints);
  const auto scale_array = layout.Add<uint8_t>(static_cast<int64_t>(keypoints.size()));
  const auto integral_array =
      layout.Add<uint32_t>(int64_t{IntegralStride(image.width)} * (image.height + 1));
  std::byte* memory = layout.Reserve(scratch);
  if (memory == nullptr) return Status::Error("there is not enough memory to describe the image");

  uint8_t* scale_indices = scale_array.In(memory);
  size_t count = 0;
  int64_t window_pixels = 0;
  for (const Keypoint& keypoint : keypoints) {
    const int index = brisk::ScaleIndex(keypoint.size);
    const brisk::Scale& scale = plan.scales[index];
    if (!scale.Fits(keypoint, image.width, image.height)) continue;
    const Window window = WindowAround(keypoint, scale.border, image);
    window_pixels += window.width * window.height;
    scale_indices[count] = static_cast<uint8_t>(index);
    keypoints[count++] = keypoint;
  }
  const int pair_count = static_cast<int>(plan.pairs.size());
  const int bytes = features.descriptor_bytes = DescriptorBytes(pair_count);
  keypoints.resize(count);
  features.descriptors.resize(count * bytes);

  // A few keypoints are served sooner by an integral image of each one's own window.
  const bool sparse = window_pixels <= int64_t{image.width} * image.height;
  Window window{0, 0, image.width, image.height};
  ImageView<const uint32_t> integral;
  if (!sparse) integral = Integrate(image, integral_array.In(memory));

  for (size_t first = 0; first < count; first += kBatch) {
    const int rows = static_cast<int>(std::min<size_t>(kBatch, count - first));
    const ImageView<int32_t> batch{batch_array.In(memory), kPatternPoints, rows, kPaddedPoints};
    for (int row = 0; row < rows; ++row) {
      Keypoint& keypoint = keypoints[first + row];
      const int index = scale_indices[first + row];
      if (sparse) {
        window = WindowAround(keypoint, plan.scales[index].border, image);
        integral = Integrate(image.Crop(window.left, window.top, window.width, window.height),
                             integral_array.In(memory));
      }
      Sample(plan, integral, window, index, keypoint, batch.Row(row));
    }
    const Status status =
        steps.binary_tests(batch, plan.pairs.data(), pair_count,
                           {&features.descriptors[first * bytes], bytes, rows, bytes});
    if (!status.ok()) return status;
  }
  return {};
}

}  // namespace
}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace slotbench {

HWY_EXPORT(DescribeKeypoints);

Status brisk::Describe(const DescriptionPlan& plan, const BriskSteps& steps,
                       ImageView<const uint8_t> image, Features& features, Scratch& scratch) {
  return HWY_DYNAMIC_DISPATCH(DescribeKeypoints)(plan, steps, image, features, scratch);
}

}  // namespace slotbench
#endif
