// AdaptiveMatcher, a step at a time over the whole frame: gradients by rows, region costs and their
// winners by strips (region_costs-inl.h), and the checks by rows again.

#include <slotbench/adaptive.h>

#include "kernels/stereo/arms.h"
#include "kernels/stereo/gaps.h"
#include "kernels/stereo/left_right.h"
#include "kernels/stereo/limits.h"
#include "kernels/stereo/speckles.h"
#include "kernels/validate.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/stereo/adaptive_sad.cc"
#include <hwy/foreach_target.h>

#include "kernels/stereo/columns-inl.h"
#include "kernels/stereo/prefilter-inl.h"
#include "kernels/stereo/region_costs-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {
namespace {

constexpr int kGradientCap = 31;

// The frames that pass from one step to the next.
class Frames {
 public:
  Frames(ScratchLayout& layout, int width, int height, int disparities, int reach)
      : columns_(width + 2 * reach),
        lanes_(RoundUp(disparities, kLanes<D16>)),
        gradients_(layout.Take<uint16_t>(int64_t{height} * (2 * columns_ + lanes_))),
        least_{layout.Take<int16_t>(int64_t{width} * height), width, height, width} {}

  // Both images' gradients, from `reach` columns before the image.
  MatchRows<uint16_t> Gradients(int y) const {
    uint16_t* row = gradients_ + std::ptrdiff_t{y} * (2 * columns_ + lanes_);
    return {row, row + columns_, columns_, lanes_};
  }

  ImageView<int16_t> least() const { return least_; }

 private:
  int columns_;
  int lanes_;
  uint16_t* gradients_;
  ImageView<int16_t> least_;
};

struct AdaptiveJob {
  ImageView<const uint8_t> left;
  ImageView<const uint8_t> right;
  ImageView<const Arms> regions;
  ImageView<int16_t> disparity;
  const AdaptiveOptions& options;
  int reach;
  Frames frames;
};

class GradientFinder {
 public:
  GradientFinder(ScratchLayout& layout, const AdaptiveJob& job)
      : job_(job), left_(layout, job.left, kGradientCap), right_(layout, job.right, kGradientCap) {
    for (uint8_t*& row : rows_) row = layout.Take<uint8_t>(RowRoom(job.left.width));
  }

  HWY_NOINLINE void Run(Span rows) {
    for (int y = rows.first; y < rows.end; ++y) {
      left_.Across(y, rows_[0]);
      right_.Across(y, rows_[1]);
      left_.Down(y, rows_[2]);
      right_.Down(y, rows_[3]);
      job_.frames.Gradients(y).Fill({rows_[0], rows_[1]}, {rows_[2], rows_[3]}, job_.left.width,
                                    -job_.reach, job_.options.min_disparity);
    }
  }

 private:
  const AdaptiveJob& job_;
  Sobel left_;
  Sobel right_;
  std::array<uint8_t*, 4> rows_{};
};

class RegionStrips {
 public:
  RegionStrips(ScratchLayout& layout, const AdaptiveJob& job)
      : job_(job),
        costs_(layout, job.options, job.reach),
        disparity_(layout.Take<int16_t>(costs_.pixels())),
        least_(layout.Take<int16_t>(costs_.pixels())) {}

  HWY_NOINLINE void Run(Span xs) {
    const int height = job_.left.height;
    for (int x = xs.first; x < xs.end; x += costs_.pixels()) {
      const int count = std::min(costs_.pixels(), xs.end - x);
      costs_.Start(height);
      for (int y = 0; y < height + job_.reach; ++y) {
        if (y < height) {
          const MatchRows<uint16_t> rows = job_.frames.Gradients(y);
          costs_.AddRow(y, rows.left + x, rows.RightFor(0) - x, &job_.regions.At(x, y), count);
        }
        const int done = y - job_.reach;
        if (done < 0) continue;
        costs_.Pick(done, &job_.regions.At(x, done), count, disparity_, least_);
        std::copy_n(disparity_, count, &job_.disparity.At(x, done));
        std::copy_n(least_, count, &job_.frames.least().At(x, done));
      }
    }
  }

 private:
  const AdaptiveJob& job_;
  RegionCosts costs_;
  int16_t* disparity_;
  int16_t* least_;
};

class RowChecker {
 public:
  RowChecker(ScratchLayout& layout, const AdaptiveJob& job)
      : job_(job),
        check_(layout, job.left.width, job.options.min_disparity, job.options.disparities,
               std::max(job.options.left_right_tolerance, 0)) {}

  HWY_NOINLINE void Run(Span rows) const {
    const int width = job_.left.width;
    for (int y = rows.first; y < rows.end; ++y) {
      DropUnseen(job_.disparity.Row(y));
      if (job_.options.left_right_tolerance < 0) continue;
      check_.Apply(job_.frames.least().Row(y), job_.disparity.Row(y), width, {0, width});
    }
  }

 private:
  // A match beyond either side of the right image is none.
  void DropUnseen(int16_t* row) const {
    const int width = job_.left.width;
    const int first = job_.options.min_disparity;
    const int16_t invalid = InvalidDisparity(first);
    for (int x = 0; x < std::min(first + job_.options.disparities, width); ++x) {
      if (row[x] > x * kDisparityScale) row[x] = invalid;
    }
    for (int x = std::max(width + first, 0); x < width; ++x) {
      if (row[x] < (x - (width - 1)) * kDisparityScale) row[x] = invalid;
    }
  }

  const AdaptiveJob& job_;
  LeftRightCheck<int16_t> check_;
};

Status MatchRegions(ImageView<const uint8_t> left, ImageView<const uint8_t> right,
                    ImageView<const Arms> regions, ImageView<int16_t> disparity,
                    const AdaptiveOptions& options, int reach, const Parallel& parallel,
                    Scratch& scratch, Scratch& frame_scratch) {
  const auto frames_in = [&](ScratchLayout& layout) {
    return Frames(layout, left.width, left.height, options.disparities, reach);
  };
  ScratchLayout measure;
  frames_in(measure);
  ScratchLayout layout(measure.Reserve(frame_scratch));
  const AdaptiveJob job{left, right, regions, disparity, options, reach, frames_in(layout)};
  const int bands = TaskCount(parallel, left.height / 8);
  const int strips = TaskCount(parallel, left.width / (2 * reach + kLanes<D16>));
  // The last step must not fail once the one before it has written.
  if (job.frames.least().data == nullptr || !ReserveWorkers<RowChecker>(bands, scratch, job)) {
    return kOutOfMemory;
  }
  Status status = RunWorkers<GradientFinder>(parallel, {0, left.height}, bands, scratch, job);
  if (status.ok()) {
    status = RunWorkers<RegionStrips>(parallel, {0, left.width}, strips, scratch, job);
  }
  if (status.ok()) status = RunWorkers<RowChecker>(parallel, {0, left.height}, bands, scratch, job);
  return status;
}

}  // namespace
}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace slotbench {

HWY_EXPORT(MatchRegions);

Status AdaptiveMatcher::Compute(ImageView<const uint8_t> left, ImageView<const uint8_t> right,
                                ImageView<const Arms> regions, ImageView<int16_t> disparity) {
  Status status = FirstError(
      {ValidateSearch(options_.min_disparity, options_.disparities, options_.uniqueness_ratio),
       ValidateFrames(left, right, regions, disparity)});
  if (!status.ok() || left.empty()) return status;
  const int reach = LongestArm(regions);
  if (reach > kMaxRegionArm) return Status::Error("a region's arm is over 28 long");
  const SpeckleRule speckles{options_.speckle_size, options_.speckle_range,
                             InvalidDisparity(options_.min_disparity)};
  if (!ReserveForSpeckles(disparity, speckles, frame_scratch_)) return kOutOfMemory;

  status = HWY_DYNAMIC_DISPATCH(MatchRegions)(left, right, regions, disparity, options_, reach,
                                              parallel_, scratch_, frame_scratch_);
  if (!status.ok()) return status;
  RemoveSpeckles(disparity, speckles, frame_scratch_);
  if (options_.fill) {
    ForEachPart(parallel_, {0, left.height}, TaskCount(parallel_, left.height / 64),
                [&](Span rows, int) {
                  for (int y = rows.first; y < rows.end; ++y) {
                    FillGaps(disparity.Row(y), left.width, speckles.invalid);
                  }
                });
  }
  return {};
}

Status AdaptiveMatcher::Compute(ImageView<const uint8_t> left, ImageView<const uint8_t> right,
                                ImageView<int16_t> disparity) {
  if (options_.arms.reach < 0 || options_.arms.reach > kMaxRegionArm) {
    return Status::Error("the reach must be from 0 to 28");
  }
  if (const Status status = ValidateViews(left); !status.ok()) return status;
  ScratchLayout layout;
  const auto array = layout.Add<Arms>(int64_t{left.width} * left.height);
  std::byte* memory = layout.Reserve(input_scratch_);
  if (memory == nullptr) return kOutOfMemory;
  const ImageView<Arms> arms{array.In(memory), left.width, left.height, left.width};
  const Status status = FindArms(left, options_.arms, arms);
  return status.ok() ? Compute(left, right, arms, disparity) : status;
}

}  // namespace slotbench
#endif
