// The scores that reach the threshold and beat their eight neighbours; of equal ones, the first in
// the image wins. Most vectors have no such score, so those that may are listed first, without a
// branch.

#if defined(SLOTBENCH_KERNELS_BRISK_MAXIMA_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef SLOTBENCH_KERNELS_BRISK_MAXIMA_INL_H_
#undef SLOTBENCH_KERNELS_BRISK_MAXIMA_INL_H_
#else
#define SLOTBENCH_KERNELS_BRISK_MAXIMA_INL_H_
#endif

#include <bit>

#include "kernels/brisk/fast-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {

// A pixel is (y << 16) + x.
using Place = uint32_t;

inline constexpr int kPlacesAtOnce = 256;

// How many places a list needs for one layer.
constexpr int PlaceListSize(int width) { return kPlacesAtOnce + width / kLanes<D8> + kLanes<D8>; }

// A bit for each lane that is a maximum.
HWY_INLINE uint64_t FindMaximaInVector(const uint8_t* scores, std::ptrdiff_t stride, V8 too_low) {
  const D8 d;
  const auto best_of_three = [&](const uint8_t* row) SLOTBENCH_STEP {
    return hn::Max(hn::Max(hn::LoadU(d, row - 1), hn::Load(d, row)), hn::LoadU(d, row + 1));
  };
  const V8 centre = hn::Load(d, scores);
  const V8 before = hn::Max(best_of_three(scores - stride), hn::LoadU(d, scores - 1));
  const V8 after = hn::Max(best_of_three(scores + stride), hn::LoadU(d, scores + 1));
  const V8 least = hn::Max(hn::Add(hn::Max(before, too_low), hn::Set(d, 1)), after);
  return hn::BitsFromMask(d, hn::Eq(hn::Max(centre, least), centre));
}

// Calls use(count) whenever `maxima` has filled, and at the end. They come in the image's order.
template <class Use>
HWY_INLINE void FindMaxima(ImageView<const uint8_t> scores, int threshold,
                           Place* HWY_RESTRICT vectors, Place* HWY_RESTRICT maxima,
                           const Use& use) {
  const D8 d;
  const V8 too_low = hn::Set(d, static_cast<uint8_t>(threshold - 1));
  const int end = scores.height - kFastRadius;
  int found = 0;
  for (int y = kFastRadius; y < end;) {
    int listed = 0;
    for (; y < end && listed < kPlacesAtOnce; ++y) {
      const uint8_t* row = scores.Row(y);
      for (int x = 0; x < scores.width - kFastRadius; x += kLanes<D8>) {
        vectors[listed] = (y << 16) + x;
        listed += int{!hn::AllTrue(d, hn::Eq(hn::Max(hn::Load(d, row + x), too_low), too_low))};
      }
    }
    for (int i = 0; i < listed; ++i) {
      const Place first = vectors[i];
      uint64_t lanes =
          FindMaximaInVector(&scores.At(first & 0xFFFF, first >> 16), scores.stride, too_low);
      // Two at a time, so that the loop nearly always ends after one turn.
      do {
        for (int j = 0; j < 2; ++j) {
          maxima[found] = first + std::countr_zero(lanes);
          found += int{lanes != 0};
          lanes &= lanes - 1;
        }
      } while (lanes != 0);
      if (found >= kPlacesAtOnce) use(std::exchange(found, 0));
    }
  }
  if (found > 0) use(found);
}

}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
