// FAST 9-16 scores for every pixel, with pixels in the lanes. The score is the highest threshold at
// which 9 neighbouring pixels of the circle are all brighter than the centre, or all darker. So it
// follows from the greatest minimum and the least maximum over the 16 arcs, with no branch.

#if defined(SLOTBENCH_KERNELS_BRISK_FAST_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef SLOTBENCH_KERNELS_BRISK_FAST_INL_H_
#undef SLOTBENCH_KERNELS_BRISK_FAST_INL_H_
#else
#define SLOTBENCH_KERNELS_BRISK_FAST_INL_H_
#endif

#include <slotbench/image.h>

#include "kernels/scratch_layout.h"
#include "kernels/simd/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {

inline constexpr int kFastRadius = 3;

// Rows of scores are aligned, and have a spare vector at their end.
constexpr int PaddedStride(int width) { return RoundUp(width, kLanes<D8>) + kLanes<D8>; }

// The least and the greatest of some pixels; or, of some arcs, the greatest least and the least
// greatest.
struct Extremes {
  V8 low;
  V8 high;
};

// For an arc that has both parts.
HWY_INLINE Extremes Both(Extremes a, Extremes b) {
  return {hn::Min(a.low, b.low), hn::Max(a.high, b.high)};
}

// For the better of two arcs.
HWY_INLINE Extremes Either(Extremes a, Extremes b) {
  return {hn::Max(a.low, b.low), hn::Min(a.high, b.high)};
}

HWY_INLINE V8 FastScores(const uint8_t* centre, std::ptrdiff_t stride) {
  const auto pixel = [&](int i) SLOTBENCH_STEP {
    constexpr std::array kAcross{0, 1, 2, 3, 3, 3, 2, 1, 0, -1, -2, -3, -3, -3, -2, -1};
    const V8 value = hn::LoadU(D8(), centre + kAcross[(i + 4) % 16] * stride + kAcross[i % 16]);
    return Extremes{value, value};
  };
  const auto two = [&](int i) SLOTBENCH_STEP { return Both(pixel(i), pixel(i + 1)); };
  // The four arcs that start at i to i + 3 share six pixels, and each two of them share two more.
  const auto four_arcs = [&](int i) SLOTBENCH_STEP {
    const Extremes shared = Both(Both(two(i + 3), two(i + 5)), two(i + 7));
    return Both(shared, Either(Both(two(i + 1), Either(pixel(i), pixel(i + 9))),
                               Both(two(i + 9), Either(pixel(i + 2), pixel(i + 11)))));
  };
  const Extremes best =
      Either(Either(four_arcs(0), four_arcs(8)), Either(four_arcs(4), four_arcs(12)));
  const V8 middle = hn::LoadU(D8(), centre);
  const V8 contrast =
      hn::Max(hn::SaturatedSub(best.low, middle), hn::SaturatedSub(middle, best.high));
  return hn::SaturatedSub(contrast, hn::Set(D8(), 1));
}

HWY_INLINE void ScoreRow(const uint8_t* HWY_RESTRICT pixels, std::ptrdiff_t stride, int width,
                         uint8_t* HWY_RESTRICT scores) {
  const D8 d;
  hn::Store(hn::Zero(d), d, scores);
  const int count = std::max(width - 2 * kFastRadius, kLanes<D8>);
  HWY_UNROLL(1)
  for (int next = 0; next < count; next += kLanes<D8>) {
    const int x = kFastRadius + std::min(next, count - kLanes<D8>);
    hn::StoreU(FastScores(pixels + x, stride), d, scores + x);
  }
  hn::StoreU(hn::Zero(d), d, scores + width - kFastRadius);
}

// Pixels too near an edge for the circle score 0. Each side of the image is more than two radii,
// and a vector and two radii can be read from each of its rows.
HWY_NOINLINE inline void ScoreImage(ImageView<const uint8_t> image, ImageView<uint8_t> scores) {
  std::fill_n(scores.Row(0), kFastRadius * scores.stride, 0);
  std::fill_n(scores.Row(image.height - kFastRadius), kFastRadius * scores.stride, 0);
  for (int y = kFastRadius; y < image.height - kFastRadius; ++y) {
    ScoreRow(image.Row(y), image.stride, image.width, scores.Row(y));
  }
}

}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
