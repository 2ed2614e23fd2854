// The scores that reach the threshold and beat their eight neighbours; of equal ones, the first in
// the image wins.

#if defined(SLOTBENCH_KERNELS_BRISK_MAXIMA_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef SLOTBENCH_KERNELS_BRISK_MAXIMA_INL_H_
#undef SLOTBENCH_KERNELS_BRISK_MAXIMA_INL_H_
#else
#define SLOTBENCH_KERNELS_BRISK_MAXIMA_INL_H_
#endif

#include <bit>
#include <utility>

#include "kernels/brisk/score_map-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {

// Maxima are handed on once there are this many. A strip more, and a spare vector, may follow.
inline constexpr int kEnoughMaxima = 256;
inline constexpr int kMostMaxima = kEnoughMaxima + ScoreMap::kStrip;

// A bit for each lane that is a maximum.
HWY_INLINE uint64_t FindMaximaInStrip(const uint8_t* scores, std::ptrdiff_t stride,
                                      VStrip too_low) {
  const DStrip d;
  const auto best_of_three = [&](const uint8_t* row) SLOTBENCH_STEP {
    return hn::Max(hn::Max(hn::LoadU(d, row - 1), hn::Load(d, row)), hn::LoadU(d, row + 1));
  };
  const VStrip centre = hn::Load(d, scores);
  const VStrip before = hn::Max(best_of_three(scores - stride), hn::LoadU(d, scores - 1));
  const VStrip after = hn::Max(best_of_three(scores + stride), hn::LoadU(d, scores + 1));
  const VStrip least = hn::Max(hn::Add(hn::Max(before, too_low), hn::Set(d, 1)), after);
  return hn::BitsFromMask(d, hn::Eq(hn::Max(centre, least), centre));
}

// Calls use(count) whenever `maxima` has filled, and at the end. They come in the image's order.
template <class Use>
HWY_INLINE void FindMaxima(const ScoreMap& map, int threshold, Place* maxima, const Use& use) {
  const ImageView<const uint8_t> scores = map.scores();
  const VStrip too_low = hn::Set(DStrip(), static_cast<uint8_t>(threshold - 1));
  int found = 0;
  for (const Place strip : map.promising()) {
    uint64_t lanes =
        FindMaximaInStrip(&scores.At(ColumnOf(strip), RowOf(strip)), scores.stride, too_low);
    // Two at a time, so that the loop nearly always ends after one turn.
    do {
      for (int i = 0; i < 2; ++i) {
        maxima[found] = strip + std::countr_zero(lanes);
        found += int{lanes != 0};
        lanes &= lanes - 1;
      }
    } while (lanes != 0);
    if (found >= kEnoughMaxima) use(std::exchange(found, 0));
  }
  if (found > 0) use(found);
}

}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
