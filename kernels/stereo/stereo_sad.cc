// Block matching by running sums. The image is cut into vertical strips whose column sums stay in
// fast memory. For each row of a strip, one pass per few vectors of disparities updates the columns
// (columns-inl.h) and slides a window of keys along them (keys-inl.h).

#include <slotbench/stereo.h>

#include "kernels/scratch_layout.h"
#include "kernels/validate.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/stereo/stereo_sad.cc"
#include <hwy/foreach_target.h>

#include "kernels/stereo/keys-inl.h"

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
  uint32_t* quads;      // A vector of keys for every four pixels.
  uint32_t* best_keys;  // Over the groups of disparities so far, if there are several.

  int vectors() const { return rows.disparities / kStep; }
  int64_t column_lanes() const { return int64_t{rows.columns + 1} * rows.disparities; }

  template <int kVectors>
  HWY_INLINE ColumnCursor<uint16_t, kVectors> Cursor(int first_vector) const {
    constexpr int kStride = kVectors * kStep;
    const int d = first_vector * kStep;
    return {rows, d, columns + std::ptrdiff_t{rows.columns + 1} * d + kStride, kStride};
  }
};

// As wide as fits the working set. Each strip repeats block - 1 columns of its neighbours, so for
// the work not to grow with the block, large blocks get wider strips than that.
int StripPixels(int width, int block, int lanes) {
  const int fitting = kWorkingSetBytes / (lanes * int{sizeof(uint16_t)}) - block;
  const int strips = DivideRoundingUp(width, std::max(fitting, 12 * block));
  return RoundUp(DivideRoundingUp(width, strips), kLanes<D32>);
}

void UpdateColumns(const Strip& strip) {
  ForEachPass(strip.vectors(), [&](auto size, int first) HWY_ATTR {
    strip.Cursor<size>(first).AdvanceBy(strip.rows.columns);
  });
}

// Leaves the columns as they stand for the row above the image.
void StartColumns(const Strip& strip, ImageView<const uint8_t> left, ImageView<const uint8_t> right,
                  int first_column) {
  const int radius = strip.block / 2;
  hwy::ZeroBytes(strip.columns, static_cast<size_t>(strip.column_lanes()) * sizeof(uint16_t));
  for (int y = 0; y < radius; ++y) {
    strip.rows.Fill(ClampedRow(left, right, y), {}, left.width, first_column, 0);
    UpdateColumns(strip);
    if (y > 0) continue;
    const V16 repeats = hn::Set(D16(), static_cast<uint16_t>(radius + 2));
    uint16_t* const end = strip.columns + strip.column_lanes();
    for (uint16_t* at = strip.columns; at != end; at += kStep) {
      hn::Store(hn::Mul(hn::Load(D16(), at), repeats), D16(), at);
    }
  }
}

// One pass along a row. It leaves the least keys of its group so far in strip.quads.
template <int kVectors, bool kShortBlock>
HWY_NOINLINE void SlideWindow(const Strip& strip, int first_vector) {
  const int first = first_vector * kStep;
  const int block = strip.block;
  auto cursor = strip.Cursor<kVectors>(first_vector);
  KeyWindow<kVectors, kShortBlock> window(first % kKeyGroup,
                                          std::min(strip.disparities - first, kVectors * kStep));
  for (int i = 1; i < block; ++i) window.Grow(cursor);

  uint32_t* const end = strip.quads + strip.pixels / 4 * kLanes<D32>;
  const V32 ignore_earlier = hn::Set(D32(), first % kKeyGroup == 0 ? 0xFFFFFFFF : 0);
  for (uint32_t* quad = strip.quads; quad != end; quad += kLanes<D32>) {
    const V32 a = window.Slide(cursor, block);
    const V32 b = window.Slide(cursor, block);
    const V32 c = window.Slide(cursor, block);
    const V32 d = window.Slide(cursor, block);
    const V32 earlier = hn::Or(hn::Load(D32(), quad), ignore_earlier);
    hn::Store(hn::Min(FoldQuad(a, b, c, d), earlier), D32(), quad);
  }
}

// Turns the keys of one group into disparities. A later group takes a pixel only at no more cost.
void PickWinners(const Strip& strip, int group, uint16_t* disparity, int count) {
  const hn::Rebind<uint16_t, D32> narrow;
  const V32 index_bits = hn::Set(D32(), kKeyGroup - 1);
  const V32 last = hn::Set(D32(), static_cast<uint32_t>((group + 1) * kKeyGroup - 1));
  const uint32_t* quads = strip.quads;
  uint32_t* best_keys = strip.best_keys;
  const auto winners = [&](V32 keys) HWY_ATTR { return hn::Sub(last, hn::And(keys, index_bits)); };
  if (strip.disparities <= kKeyGroup) {
    for (int x = 0; x < count; x += kLanes<D32>) {
      const V32 keys = FoldQuads(quads + x / 4 * kLanes<D32>);
      StoreUpTo(hn::TruncateTo(narrow, winners(keys)), narrow, disparity + x, count - x);
    }
    return;
  }
  for (int x = 0; x < count; x += kLanes<D32>) {
    const V32 keys = FoldQuads(quads + x / 4 * kLanes<D32>);
    V32 best = hn::Or(keys, index_bits);
    V32 chosen = winners(keys);
    if (group > 0) {
      const V32 earlier = hn::Load(D32(), best_keys + x);
      const auto kept = hn::LoadN(narrow, disparity + x, static_cast<size_t>(count - x));
      chosen = hn::IfThenElse(hn::Lt(earlier, best), hn::PromoteTo(D32(), kept), chosen);
      best = hn::Min(best, earlier);
    }
    hn::Store(best, D32(), best_keys + x);
    StoreUpTo(hn::TruncateTo(narrow, chosen), narrow, disparity + x, count - x);
  }
}

void MatchRow(const Strip& strip, uint16_t* disparity, int count) {
  ForEachPass(strip.vectors(), [&](auto size, int first) HWY_ATTR {
    if (strip.block <= kMaxShortBlock) {
      SlideWindow<size, true>(strip, first);
    } else {
      SlideWindow<size, false>(strip, first);
    }
    const int end = (first + size) * kStep;
    if (end % kKeyGroup == 0 || end >= strip.disparities) {
      PickWinners(strip, (end - 1) / kKeyGroup, disparity, count);
    }
  });
}

bool MatchBlocks(ImageView<const uint8_t> left, ImageView<const uint8_t> right,
                 const SadOptions& options, ImageView<uint16_t> disparity, Scratch& scratch) {
  const int radius = options.block / 2;
  const int lanes = RoundUp(options.disparities, kStep);
  const int pixels = StripPixels(left.width, options.block, lanes);
  const int columns = pixels + 2 * radius;

  ScratchLayout layout;
  const auto left_row = layout.Add<uint16_t>(columns);
  const auto right_row = layout.Add<uint16_t>(columns + lanes);
  const auto sums = layout.Add<uint16_t>(int64_t{columns + 1} * lanes);
  const auto quads = layout.Add<uint32_t>(int64_t{pixels} / 4 * kLanes<D32>);
  const auto best_keys = layout.Add<uint32_t>(pixels);
  std::byte* memory = layout.Reserve(scratch);
  if (memory == nullptr) return false;

  const Strip strip{.block = options.block,
                    .disparities = options.disparities,
                    .pixels = pixels,
                    .rows = {left_row.In(memory), right_row.In(memory), columns, lanes},
                    .columns = sums.In(memory),
                    .quads = quads.In(memory),
                    .best_keys = best_keys.In(memory)};
  for (int x = 0; x < left.width; x += pixels) {
    StartColumns(strip, left, right, x - radius);
    for (int y = 0; y < left.height; ++y) {
      strip.rows.Fill(ClampedRow(left, right, y + radius), ClampedRow(left, right, y - radius - 1),
                      left.width, x - radius, 0);
      MatchRow(strip, &disparity.At(x, y), std::min(pixels, left.width - x));
    }
  }
  return true;
}

}  // namespace
}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace slotbench {

HWY_EXPORT(MatchBlocks);

Status SadMatcher::Compute(ImageView<const uint8_t> left, ImageView<const uint8_t> right,
                           ImageView<uint16_t> disparity) {
  if (options_.block < kMinBlock || options_.block > kMaxBlock || options_.block % 2 == 0) {
    return Status::Error("the block must be odd, from 3 to 255");
  }
  if (options_.disparities < 1 || options_.disparities > kMaxDisparities) {
    return Status::Error("there must be 1 to 1024 disparities");
  }
  if (const Status status = ValidateViews(left, right, disparity); !status.ok()) return status;
  if (!HasSize(right, left.width, left.height) || !HasSize(disparity, left.width, left.height)) {
    return Status::Error("the left image, the right image and the output differ in size");
  }
  if (left.empty()) return {};
  const bool done = HWY_DYNAMIC_DISPATCH(MatchBlocks)(left, right, options_, disparity, scratch_);
  return done ? Status() : Status::Error("out of memory");
}

}  // namespace slotbench
#endif
