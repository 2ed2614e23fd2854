// FAST 9-16 scores, with pixels in the lanes. The score is the highest threshold at which 9
// neighbouring pixels of the circle are all brighter than the centre, or all darker. So it follows
// from the greatest minimum and the least maximum over the 16 arcs, with no branch.

#if defined(SLOTBENCH_KERNELS_BRISK_FAST_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef SLOTBENCH_KERNELS_BRISK_FAST_INL_H_
#undef SLOTBENCH_KERNELS_BRISK_FAST_INL_H_
#else
#define SLOTBENCH_KERNELS_BRISK_FAST_INL_H_
#endif

#include "kernels/simd/idioms-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {

inline constexpr int kFastRadius = 3;

// No more pixels than a word has bits.
using DStrip = hn::CappedTag<uint8_t, 64>;
using VStrip = hn::Vec<DStrip>;

// The least and the greatest of some pixels; or, of some arcs, the greatest least and the least
// greatest.
struct Extremes {
  VStrip low;
  VStrip high;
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

// The circles around a vector of pixels.
class Circles {
 public:
  HWY_INLINE Circles(const uint8_t* centres, std::ptrdiff_t stride) {
    for (int row = 0; row < std::ssize(rows_); ++row) {
      rows_[row] = centres + (row - kFastRadius) * stride;
      KeepApart(rows_[row]);
    }
  }

  // Pixel i of each.
  HWY_INLINE Extremes operator()(int i) const {
    constexpr std::array kAcross{0, 1, 2, 3, 3, 3, 2, 1, 0, -1, -2, -3, -3, -3, -2, -1};
    const VStrip value =
        hn::LoadU(DStrip(), rows_[kFastRadius + kAcross[(i + 4) % 16]] + kAcross[i % 16]);
    return {value, value};
  }

  // How much brighter or darker than the centre all of the best arc is.
  HWY_INLINE VStrip Contrast(Extremes arcs) const {
    const VStrip centre = hn::LoadU(DStrip(), rows_[kFastRadius]);
    return hn::Max(hn::SaturatedSub(arcs.low, centre), hn::SaturatedSub(centre, arcs.high));
  }

 private:
  std::array<const uint8_t*, 2 * kFastRadius + 1> rows_;
};

// No less than the best arc's contrast, for a quarter of the work: an arc has one of any two
// opposite pixels.
HWY_INLINE VStrip ContrastBound(const Circles& pixel) {
  const auto opposite = [&](int i) SLOTBENCH_STEP { return Either(pixel(i), pixel(i + 8)); };
  return pixel.Contrast(Both(Both(opposite(0), opposite(2)), Both(opposite(4), opposite(6))));
}

// The arcs are taken in fours. Those that start at pixels i to i + 3 of the circle share the six
// pixels from i + 3, and differ only at their ends.
HWY_INLINE VStrip FastScores(const Circles& pixel) {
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
  return hn::SaturatedSub(pixel.Contrast(best), hn::Set(DStrip(), 1));
}

}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
