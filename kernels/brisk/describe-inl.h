// BRISK's description. Each keypoint's pattern is smoothed upright to find its orientation, and
// again turned by that; then the binary tests run on a batch of keypoints.

#if defined(SLOTBENCH_KERNELS_BRISK_DESCRIBE_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef SLOTBENCH_KERNELS_BRISK_DESCRIBE_INL_H_
#undef SLOTBENCH_KERNELS_BRISK_DESCRIBE_INL_H_
#else
#define SLOTBENCH_KERNELS_BRISK_DESCRIBE_INL_H_
#endif

#include <algorithm>

#include "kernels/brisk/integral-inl.h"
#include "kernels/brisk/slabs.h"
#include "kernels/brisk/smooth-inl.h"
#include "kernels/brisk/stages.h"
#include "kernels/workers.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {

inline constexpr int kTestBatch = 64;   // Keypoints whose binary tests are made together.
inline constexpr int kSampleGroup = 4;  // Keypoints that go through each step together.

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

// Sets the angles and the intensities of up to kSampleGroup keypoints. Finding an angle is one long
// chain, which the processor can overlap with those of the others, and their pixels are still in
// the nearest cache when they are needed again.
inline void Sample(const brisk::DescriptionPlan& plan, ImageView<const uint32_t> integral,
                   Keypoint* keypoints, const uint8_t* scale_indices,
                   ImageView<int32_t> intensities) {
  const int count = intensities.height;
  std::array<Pose, kSampleGroup> poses;
  for (int i = 0; i < count; ++i) {
    const brisk::Scale& scale = plan.scales[scale_indices[i]];
    const int pixel = 1 << scale.fraction_bits;  // An element of the integral lies past its pixel.
    poses[i] = {scale.FromEdge(keypoints[i].x) - pixel,
                scale.FromEdge(keypoints[i].y) - pixel,
                scale_indices[i],
                scale.fraction_bits,
                {scale.zoom, 0}};
    keypoints[i].angle = 0;
  }
  if (!plan.upright) {
    for (int i = 0; i < count; ++i) {
      Smooth(plan.for_orientation, poses[i], integral, intensities.Row(i));
    }
    for (int i = 0; i < count; ++i) {
      const brisk::Orientation orientation = Orient(plan.for_orientation, intensities.Row(i));
      keypoints[i].angle = orientation.degrees;
      poses[i].turn = brisk::ZoomedTurn(poses[i].turn.cos, orientation.rotation);
    }
  }
  for (int i = 0; i < count; ++i) Smooth(plan.for_tests, poses[i], integral, intensities.Row(i));
}

inline Status DescribeKeypoints(const brisk::DescriptionPlan& plan, const BriskSteps& steps,
                                const Parallel& parallel, ImageView<const uint8_t> image,
                                Features& features, Scratch& scratch) {
  std::vector<Keypoint>& keypoints = features.keypoints;
  ScratchLayout layout;
  constexpr int kBatchWords = kTestBatch * brisk::kPaddedPoints;
  const int tasks = TaskCount(parallel, static_cast<int>(keypoints.size() / kTestBatch / 2));
  const auto batch_array = layout.Add<int32_t>(int64_t{tasks} * kBatchWords);
  SparseIntegral sparse_integral(image, layout);
  const auto scale_array = layout.Add<uint8_t>(static_cast<int64_t>(keypoints.size()));
  const int pair_count = static_cast<int>(plan.pairs.size());
  const int bytes = DescriptorBytes(pair_count);
  brisk::Slabs slabs(image.width, image.height, parallel.threads, SparseIntegral::kBand,
                     keypoints.size(), bytes, layout);
  std::byte* memory = layout.Reserve(scratch);
  if (memory == nullptr) return kOutOfMemory;

  sparse_integral.Start(memory);
  uint8_t* scale_indices = scale_array.In(memory);
  size_t count = 0;
  for (const Keypoint& keypoint : keypoints) {
    const int index = brisk::ScaleIndex(keypoint.size);
    const brisk::Scale& scale = plan.scales[index];
    if (!scale.Fits(keypoint, image.width, image.height)) continue;
    sparse_integral.Cover(static_cast<int>(keypoint.x), static_cast<int>(keypoint.y), scale.border);
    scale_indices[count] = static_cast<uint8_t>(index);
    keypoints[count++] = keypoint;
  }
  features.descriptor_bytes = bytes;
  keypoints.resize(count);
  features.descriptors.resize(count * bytes);

  const auto describe = [&](size_t first, size_t end, size_t task) HWY_ATTR {
    const int rows = static_cast<int>(std::min<size_t>(kTestBatch, end - first));
    const ImageView<int32_t> batch{batch_array.In(memory) + task * kBatchWords, kPatternPoints,
                                   rows, brisk::kPaddedPoints};
    for (int row = 0; row < rows; row += kSampleGroup) {
      Sample(plan, sparse_integral.sums(), &keypoints[first + row], &scale_indices[first + row],
             batch.Crop(0, row, batch.width, std::min(kSampleGroup, rows - row)));
    }
    // It cannot fail, as the plan's pairs are valid.
    static_cast<void>(
        steps.binary_tests(batch, plan.pairs.data(), pair_count,
                           {&features.descriptors[first * bytes], bytes, rows, bytes}));
  };
  const auto last_row = [&](size_t i) {
    return static_cast<int>(keypoints[i].y) + plan.scales[scale_indices[i]].border;
  };
  slabs.Sort(memory, count, last_row, keypoints.data(), scale_indices);
  for (int slab = 0; slab < slabs.count(); ++slab) {
    sparse_integral.ComputeUpTo(slabs.EndRow(slab));
    const size_t start = slabs.FirstKeypoint(slab);
    const size_t end = slabs.FirstKeypoint(slab + 1);
    const int sharing = TaskCount(parallel, static_cast<int>((end - start) / kTestBatch / 2));
    // The tasks take turns by batch, since neighbouring keypoints cost alike.
    ForEachPart(parallel, {0, sharing}, sharing, [&](Span, size_t task) HWY_ATTR {
      for (size_t first = start + task * kTestBatch; first < end;
           first += sharing * size_t{kTestBatch}) {
        describe(first, end, task);
      }
    });
  }
  slabs.Restore(keypoints.data(), sizeof(Keypoint));
  slabs.Restore(features.descriptors.data(), bytes);
  return {};
}

}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
