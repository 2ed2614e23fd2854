// cv::StereoBM's algorithm, a row at a time: prefilter-inl.h, block_costs-inl.h, winners-inl.h,
// texture-inl.h and left_right.h in turn. No step keeps more than a window's rows, so threads take
// a band of rows each. Only the speckle filter needs the whole frame.

#include <slotbench/stereo.h>

#include "kernels/stereo/left_right.h"
#include "kernels/stereo/limits.h"
#include "kernels/stereo/speckles.h"
#include "kernels/validate.h"
#include "kernels/workers.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/stereo/stereo_bm.cc"
#include <hwy/foreach_target.h>

#include "kernels/stereo/block_costs-inl.h"
#include "kernels/stereo/prefilter-inl.h"
#include "kernels/stereo/texture-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {
namespace {

// One image's prefiltered rows, for as long as they are in the window.
class FilteredRows {
 public:
  FilteredRows(ScratchLayout& layout, ImageView<const uint8_t> image, const StereoOptions& options)
      : options_(options),
        height_(image.height),
        room_(RowRoom(image.width)),
        ring_(layout.Take<uint8_t>(int64_t{options.block + 1} * room_)),
        sobel_(layout, image, options.prefilter_cap),
        normalized_(layout, image, options.prefilter_cap, options.prefilter_size) {}

  // Rows from before the first count as flat, and so add nothing to any sum.
  void Clear() const { Flatten(ring_, options_.block + 1); }

  const uint8_t* Enter(int y) {
    uint8_t* row = Slot(y);
    if (options_.prefilter == Prefilter::kNormalizedResponse) {
      normalized_.Filter(y, row);
    } else if (y == height_ - 1 && height_ % 2 != 0) {
      Flatten(row, 1);  // OpenCV filters rows in pairs.
    } else {
      sobel_.Across(y, row);
    }
    return row;
  }

  // The row that leaves as `y` enters.
  const uint8_t* Leaving(int y) const { return Slot(y + 1); }

 private:
  uint8_t* Slot(int y) const { return ring_ + std::ptrdiff_t{y % (options_.block + 1)} * room_; }

  void Flatten(uint8_t* rows, int count) const {
    std::fill_n(rows, std::ptrdiff_t{count} * room_, static_cast<uint8_t>(options_.prefilter_cap));
  }

  const StereoOptions& options_;
  int height_;
  int room_;
  uint8_t* ring_;
  Sobel sobel_;
  NormalizedResponse normalized_;
};

struct BandJob {
  ImageView<const uint8_t> left;
  ImageView<const uint8_t> right;
  ImageView<int16_t> disparity;
  const StereoOptions& options;
  Span kept;     // The pixels of a row that get an answer.
  Span matched;  // Those, and any others that make claims in the left-right check.
};

template <typename Cost>
class BandMatcher {
 public:
  BandMatcher(ScratchLayout& layout, const BandJob& job)
      : job_(job),
        options_(job.options),
        left_(layout, job.left, options_),
        right_(layout, job.right, options_),
        costs_(layout, options_, job.left.width, job.matched),
        texture_(layout, options_, job.matched.size()),
        check_(layout, job.matched.size(), options_.min_disparity, options_.disparities,
               std::max(options_.left_right_tolerance, 0)),
        disparity_(layout.Take<Cost>(RowRoom(job.matched.size()))),
        least_(layout.Take<Cost>(RowRoom(job.matched.size()))) {}

  HWY_NOINLINE void Run(Span rows) {
    const int radius = options_.block / 2;
    left_.Clear();
    right_.Clear();
    costs_.Clear();
    texture_.Clear();
    for (int y = rows.first - radius; y < rows.end + radius; ++y) {
      const bool whole = y >= rows.first + radius;
      costs_.Advance({left_.Enter(y), right_.Enter(y)}, {left_.Leaving(y), right_.Leaving(y)},
                     whole ? disparity_ : nullptr, least_);
      if (options_.texture_threshold > 0) texture_.Advance(costs_.left_pairs());
      if (whole) FinishRow(job_.disparity.Row(y - radius));
    }
  }

 private:
  void FinishRow(int16_t* out) const {
    const auto [first, end] = job_.matched;
    if (options_.texture_threshold > 0) texture_.DropFlat(disparity_);
    if (options_.left_right_tolerance >= 0) {
      // The first pixel that has every candidate makes no claim.
      const int from = std::max(options_.min_disparity + options_.disparities, first);
      check_.Apply(least_ + (from - first), disparity_ + (from - first), end - from,
                   {-from, job_.left.width - from});
    }
    const int16_t invalid = InvalidDisparity(options_.min_disparity);
    std::fill(out, out + job_.kept.first, invalid);
    std::copy_n(disparity_ + (job_.kept.first - first), job_.kept.size(), out + job_.kept.first);
    std::fill(out + job_.kept.end, out + job_.left.width, invalid);
  }

  const BandJob& job_;
  const StereoOptions& options_;
  FilteredRows left_;
  FilteredRows right_;
  BlockCosts<Cost> costs_;
  Texture<Cost> texture_;
  LeftRightCheck<Cost> check_;
  Cost* disparity_;
  Cost* least_;
};

Span SpanOf(int first, int size) {
  return {first, static_cast<int>(
                     std::min<int64_t>(int64_t{first} + std::max(size, 0), hwy::LimitsMax<int>()))};
}

Status MatchBands(ImageView<const uint8_t> left, ImageView<const uint8_t> right,
                  const StereoOptions& options, ImageView<int16_t> disparity,
                  const Parallel& parallel, Scratch& scratch) {
  const int radius = options.block / 2;
  const Rectangle region = options.region.value_or(Rectangle{0, 0, left.width, left.height});
  const Span costed{std::max(options.min_disparity + options.disparities - 1, 0),
                    left.width + std::min(options.min_disparity, 0)};
  const Span kept = Span{costed.first + radius, left.width - radius}.Within(costed).Within(
      SpanOf(region.x, region.width));
  Span rows = Span{radius, left.height - radius}.Within(SpanOf(region.y, region.height));

  if (kept.empty() || rows.empty()) {
    rows = {0, 0};
  } else {
    const BandJob job{left,    right, disparity,
                      options, kept,  options.left_right_tolerance >= 0 ? costed : kept};
    const int bands = TaskCount(parallel, rows.size() / radius);
    const bool narrow = 2 * options.prefilter_cap * options.block * options.block < 0xFFFF;
    const Status status =
        narrow ? RunWorkers<BandMatcher<int16_t>>(parallel, rows, bands, scratch, job)
               : RunWorkers<BandMatcher<int32_t>>(parallel, rows, bands, scratch, job);
    if (!status.ok()) return status;
  }
  for (const Span margin : {Span{0, rows.first}, Span{rows.end, left.height}}) {
    for (int y = margin.first; y < margin.end; ++y) {
      std::fill_n(disparity.Row(y), left.width, InvalidDisparity(options.min_disparity));
    }
  }
  return {};
}

}  // namespace
}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace slotbench {
namespace {

Status ValidateFilters(const StereoOptions& options) {
  if (options.prefilter != Prefilter::kXSobel &&
      options.prefilter != Prefilter::kNormalizedResponse) {
    return Status::Error("the prefilter must be x-Sobel or the normalised response");
  }
  if (options.prefilter_size < 5 || options.prefilter_size > 255 ||
      options.prefilter_size % 2 == 0) {
    return Status::Error("the prefilter's size must be odd, from 5 to 255");
  }
  if (options.prefilter_cap < 1 || options.prefilter_cap > 63) {
    return Status::Error("the prefilter's cap must be from 1 to 63");
  }
  if (options.texture_threshold < 0) {
    return Status::Error("the texture threshold must not be negative");
  }
  return {};
}

}  // namespace

HWY_EXPORT(MatchBands);

Status StereoMatcher::Compute(ImageView<const uint8_t> left, ImageView<const uint8_t> right,
                              ImageView<int16_t> disparity) {
  Status status = FirstError(
      {ValidateBlock(options_.block),
       ValidateSearch(options_.min_disparity, options_.disparities, options_.uniqueness_ratio),
       ValidateFilters(options_), ValidateFrames(left, right, disparity)});
  if (!status.ok() || left.empty()) return status;
  const SpeckleRule speckles{options_.speckle_size, options_.speckle_range,
                             InvalidDisparity(options_.min_disparity)};
  if (!ReserveForSpeckles(disparity, speckles, frame_scratch_)) return kOutOfMemory;

  status = HWY_DYNAMIC_DISPATCH(MatchBands)(left, right, options_, disparity, parallel_, scratch_);
  if (status.ok()) RemoveSpeckles(disparity, speckles, frame_scratch_);
  return status;
}

}  // namespace slotbench
#endif
