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

// Keeps a step in its place. The order below fits 16 registers, and the compiler's does not.
HWY_INLINE Extremes Settled(Extremes extremes) {
  Settle(extremes.low);
  Settle(extremes.high);
  return extremes;
}

// The arcs are taken in fours. Those that start at pixels i to i + 3 of the circle share the six
// pixels from i + 3, and differ only at their ends.
HWY_INLINE V8 FastScores(const uint8_t* centre, std::ptrdiff_t stride) {
  std::array<const uint8_t*, 2 * kFastRadius + 1> rows;
  for (int y = -kFastRadius; y <= kFastRadius; ++y)
    KeepApart(rows[kFastRadius + y] = centre + y * stride);
  const auto pixel = [&](int i) SLOTBENCH_STEP {
    constexpr std::array kAcross{0, 1, 2, 3, 3, 3, 2, 1, 0, -1, -2, -3, -3, -3, -2, -1};
    const V8 value = hn::LoadU(D8(), rows[kFastRadius + kAcross[(i + 4) % 16]] + kAcross[i % 16]);
    return Extremes{value, value};
  };
  struct Two {
    Extremes first, second, both;
  };
  const auto two = [&](int i) SLOTBENCH_STEP {
    return Two{pixel(i), pixel(i + 1), Both(pixel(i), pixel(i + 1))};
  };
  // From pixels i, i + 1 and i + 2, and from i + 9, i + 10 and i + 11.
  const auto ends = [](Extremes first, const Two& start, const Two& end, Extremes last)
                        SLOTBENCH_STEP {
                          return Either(Both(start.both, Either(first, end.first)),
                                        Both(end.both, Either(start.second, last)));
                        };
  const auto extend = [](Extremes by, Extremes& some, Extremes& others) SLOTBENCH_STEP {
    some = Settled(Both(some, by));
    others = Settled(Both(others, by));
  };

  const Two at_1 = two(1);
  const Two at_9 = two(9);
  const auto [at_0, at_3, at_8, at_11] = std::array{pixel(0), pixel(3), pixel(8), pixel(11)};
  Extremes from_0 = Settled(ends(at_0, at_1, at_9, at_11));
  Extremes from_8 = Settled(ends(at_8, at_9, at_1, at_3));
  Extremes from_4 = at_9.both;
  Extremes from_12 = at_1.both;
  extend(Both(at_3, pixel(4)), from_0, from_12);
  extend(Both(pixel(7), at_8), from_0, from_4);
  extend(Both(at_11, pixel(12)), from_8, from_4);
  extend(Both(pixel(15), at_0), from_8, from_12);
  const Two at_5 = two(5);
  const Two at_13 = two(13);
  Extremes best = Settled(Either(Both(from_0, at_5.both), Both(from_8, at_13.both)));
  best = Settled(Either(best, Both(from_4, ends(pixel(4), at_5, at_13, pixel(15)))));
  best = Either(best, Both(from_12, ends(pixel(12), at_13, at_5, pixel(7))));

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
