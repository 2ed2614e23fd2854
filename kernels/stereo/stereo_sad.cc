// Block matching by running sums. The image is cut into vertical strips whose column sums stay in
// fast memory. For each row of a strip, one pass per few vectors of disparities updates the columns
// (columns-inl.h) and slides a window of keys along them (windows-inl.h).

#include <slotbench/stereo.h>

#include "kernels/stereo/limits.h"
#include "kernels/validate.h"
#include "kernels/workers.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/stereo/stereo_sad.cc"
#include <hwy/foreach_target.h>

#include "kernels/stereo/windows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {
namespace {

constexpr int kStep = kLanes<D16>;

struct Strip {
  int block;
  int disparities;
  int pixels;  // Rounded up to whole vectors.
  MatchRows<uint16_t> rows;
  // For each pass: a column of zeros, which is the first to leave the window, then rows.columns.
  uint16_t* columns;
  uint32_t* quads;       // The least keys of the present group of disparities.
  uint32_t* more_quads;  // Those of its latest pass, if that is not its first.
  uint32_t* best_keys;   // Over the groups of disparities so far, if there are several.

  int vectors() const { return rows.disparities / kStep; }
  int64_t column_lanes() const { return int64_t{rows.columns + 1} * rows.disparities; }

  uint16_t* FirstColumn(int first_vector, int pass_vectors) const {
    return columns + (std::ptrdiff_t{rows.columns + 1} * first_vector + pass_vectors) * kStep;
  }
};

// As wide as fits the working set. Each strip repeats block - 1 columns of its neighbours, so for
// the work not to grow with the block, large blocks get wider strips than that.
int StripPixels(int width, int block, int lanes) {
  const int fitting = kWorkingSetBytes / (lanes * int{sizeof(uint16_t)}) - block;
  const int strips = DivideRoundingUp(width, std::max(fitting, 12 * block));
  return RoundUp(DivideRoundingUp(width, strips), kLanes<D32>);
}

// Leaves the columns as they stand for the row above the image.
void StartColumns(const Strip& strip, ImageView<const uint8_t> left, ImageView<const uint8_t> right,
                  int first_column) {
  const int radius = strip.block / 2;
  hwy::ZeroBytes(strip.columns, static_cast<size_t>(strip.column_lanes()) * sizeof(uint16_t));
  for (int y = 0; y < radius; ++y) {
    strip.rows.Fill(ClampedRow(left, right, y), {}, left.width, first_column, 0);
    ForEachPass(strip.vectors(), [&](auto size, int first) HWY_ATTR {
      UpdateColumns<uint16_t, size>(strip.rows.left, strip.rows.RightFor(first * kStep),
                                    strip.FirstColumn(first, size), size * kStep,
                                    strip.rows.columns);
    });
    if (y > 0) continue;
    const V16 repeats = hn::Set(D16(), static_cast<uint16_t>(radius + 2));
    uint16_t* const end = strip.columns + strip.column_lanes();
    for (uint16_t* at = strip.columns; at != end; at += kStep) {
      hn::Store(hn::Mul(hn::Load(D16(), at), repeats), D16(), at);
    }
  }
}

struct Pass {
  int pixels;
  int block;
  int first_in_group;
  int count;
};

// One pass along a row. It leaves a vector of keys for every four pixels in `quads`.
template <class Window, int kVectors>
HWY_NOINLINE void SlideWindow(const uint16_t* HWY_RESTRICT left, const uint16_t* HWY_RESTRICT right,
                              uint16_t* HWY_RESTRICT columns, uint32_t* HWY_RESTRICT quads,
                              Pass pass) {
  ColumnCursor<uint16_t, kVectors> cursor(left, right, columns, kVectors * kStep);
  Window window(pass.first_in_group, pass.count);
  for (int i = 1; i < pass.block; ++i) window.Grow(cursor);

  const auto slide_twice = [&]() SLOTBENCH_STEP {
    const V32 first = window.Slide(cursor, pass.block);
    V32 pair = FoldPair(first, window.Slide(cursor, pass.block));
    Settle(pair);
    return pair;
  };
  for (int x = 0; x < pass.pixels; x += 4, quads += kLanes<D32>) {
    const V32 first = slide_twice();
    hn::Store(FoldQuad(first, slide_twice()), D32(), quads);
  }
}

// Turns the keys of one group into disparities, and returns the largest of them. With kSeveral
// groups, a later one takes a pixel only at no more cost.
template <bool kSeveral>
HWY_NOINLINE uint32_t PickWinners(const uint32_t* HWY_RESTRICT quads,
                                  uint32_t* HWY_RESTRICT best_keys, int group,
                                  uint16_t* HWY_RESTRICT disparity, int count) {
  const hn::Rebind<uint16_t, D32> narrow;
  const V32 index_bits = hn::Set(D32(), kKeyGroup - 1);
  const V32 last = hn::Set(D32(), static_cast<uint32_t>((group + 1) * kKeyGroup - 1));
  V32 largest = hn::Zero(D32());
  const auto pick = [&](std::ptrdiff_t x, int lanes) SLOTBENCH_STEP {
    const V32 keys = FoldQuads(quads + x * (kLanes<D32> / 4));
    largest = hn::Max(largest, keys);
    V32 winners = hn::Sub(last, hn::And(keys, index_bits));
    if constexpr (kSeveral) {
      V32 best = hn::Or(keys, index_bits);
      if (group > 0) {
        const V32 earlier = hn::Load(D32(), best_keys + x);
        const auto kept = hn::LoadN(narrow, disparity + x, static_cast<size_t>(lanes));
        winners = hn::IfThenElse(hn::Lt(earlier, best), hn::PromoteTo(D32(), kept), winners);
        best = hn::Min(best, earlier);
      }
      hn::Store(best, D32(), best_keys + x);
    }
    StoreUpTo(hn::TruncateTo(narrow, winners), narrow, disparity + x, lanes);
  };
  const int whole = count - count % kLanes<D32>;
  for (std::ptrdiff_t x = 0; x < whole; x += kLanes<D32>) pick(x, kLanes<D32>);
  if (whole < count) pick(whole, count - whole);
  return hn::ReduceMax(D32(), largest);
}

// Returns the largest cost with which a group won a pixel.
template <template <int> class Window>
uint32_t MatchRow(const Strip& strip, uint16_t* disparity, int count) {
  uint32_t largest = 0;
  ForEachPass(strip.vectors(), [&](auto size, int first_vector) HWY_ATTR {
    const int first = first_vector * kStep;
    const int end = std::min(first + size * kStep, strip.disparities);
    uint32_t* quads = first % kKeyGroup == 0 ? strip.quads : strip.more_quads;
    SlideWindow<Window<size>, size>(strip.rows.left, strip.rows.RightFor(first),
                                    strip.FirstColumn(first_vector, size), quads,
                                    {strip.pixels, strip.block, first % kKeyGroup, end - first});
    if (quads != strip.quads) KeepLesser(quads, strip.quads, strip.pixels / 4);
    if (end % kKeyGroup != 0 && end != strip.disparities) return;
    const int group = first / kKeyGroup;
    const uint32_t key =
        strip.disparities > kKeyGroup
            ? PickWinners<true>(strip.quads, strip.best_keys, group, disparity, count)
            : PickWinners<false>(strip.quads, strip.best_keys, group, disparity, count);
    largest = std::max(largest, key);
  });
  return largest >> Window<1>::kCostShift;
}

// Matches in 16 bits for as long as that is exact.
void MatchStrip(const Strip& strip, ImageView<const uint8_t> left, ImageView<const uint8_t> right,
                int x, int count, ImageView<uint16_t> disparity) {
  const int radius = strip.block / 2;
  StartColumns(strip, left, right, x - radius);
  uint32_t worst_cost = 0;
  for (int y = 0; y < left.height; ++y) {
    strip.rows.Fill(ClampedRow(left, right, y + radius), ClampedRow(left, right, y - radius - 1),
                    left.width, x - radius, 0);
    uint16_t* row = &disparity.At(x, y);
    if (strip.block <= kMaxNarrowBlock && worst_cost < kSaturatedCost) {
      worst_cost = MatchRow<NarrowWindow>(strip, row, count);
      if (worst_cost < kSaturatedCost) continue;
      strip.rows.Clear();  // The columns have been updated already.
    }
    worst_cost = strip.block <= kMaxShortBlock ? MatchRow<WideWindow>(strip, row, count)
                                               : MatchRow<TallWindow>(strip, row, count);
  }
}

struct SadJob {
  ImageView<const uint8_t> left;
  ImageView<const uint8_t> right;
  ImageView<uint16_t> disparity;
  SadOptions options;
  int share;  // The most pixels of a row that one worker gets.
};

class SadStrips {
 public:
  SadStrips(ScratchLayout& layout, const SadJob& job) : job_(job) {
    const int lanes = RoundUp(job.options.disparities, kStep);
    const int pixels = StripPixels(job.share, job.options.block, lanes);
    const int columns = pixels + job.options.block - 1;
    strip_ = {.block = job.options.block,
              .disparities = job.options.disparities,
              .pixels = pixels,
              .rows = {layout.Take<uint16_t>(columns), layout.Take<uint16_t>(columns + lanes),
                       columns, lanes},
              .columns = layout.Take<uint16_t>(int64_t{columns + 1} * lanes),
              .quads = layout.Take<uint32_t>(int64_t{pixels} / 4 * kLanes<D32>),
              .more_quads = layout.Take<uint32_t>(int64_t{pixels} / 4 * kLanes<D32>),
              .best_keys = layout.Take<uint32_t>(pixels)};
  }

  void Run(Span xs) const {
    // In registers, it need not come back from slow memory after each strip.
    const SadJob job = job_;
    for (int x = xs.first; x < xs.end; x += strip_.pixels) {
      MatchStrip(strip_, job.left, job.right, x, std::min(strip_.pixels, xs.end - x),
                 job.disparity);
    }
  }

 private:
  const SadJob& job_;
  Strip strip_{};
};

Status MatchBlocks(ImageView<const uint8_t> left, ImageView<const uint8_t> right,
                   const SadOptions& options, ImageView<uint16_t> disparity,
                   const Parallel& parallel, Scratch& scratch) {
  const int tasks = TaskCount(parallel, left.width / (options.block + kStep));
  const SadJob job{left, right, disparity, options, DivideRoundingUp(left.width, tasks)};
  return RunWorkers<SadStrips>(parallel, {0, left.width}, tasks, scratch, job);
}

}  // namespace
}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace slotbench {

HWY_EXPORT(MatchBlocks);

Status SadMatcher::Compute(ImageView<const uint8_t> left, ImageView<const uint8_t> right,
                           ImageView<uint16_t> disparity) {
  const Status status =
      FirstError({ValidateBlock(options_.block), ValidateSearch(options_.disparities),
                  ValidateFrames(left, right, disparity)});
  if (!status.ok() || left.empty()) return status;
  return HWY_DYNAMIC_DISPATCH(MatchBlocks)(left, right, options_, disparity, parallel_, scratch_);
}

}  // namespace slotbench
#endif
