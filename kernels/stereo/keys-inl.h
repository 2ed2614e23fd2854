// A key is a 32-bit lane with a cost in its upper bits and 255 - disparity in its lowest byte,
// where the disparity counts from the start of its group of 256. The least key is the winner, ties
// included, so a plain minimum does all the choosing.

#if defined(SLOTBENCH_KERNELS_STEREO_KEYS_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef SLOTBENCH_KERNELS_STEREO_KEYS_INL_H_
#undef SLOTBENCH_KERNELS_STEREO_KEYS_INL_H_
#else
#define SLOTBENCH_KERNELS_STEREO_KEYS_INL_H_
#endif

#include "kernels/simd/fold-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {

inline constexpr int kKeyGroup = 256;

// The low bytes of the keys of a vector of disparities.
HWY_INLINE V16 KeyIndices(int first_in_group) {
  return hn::Sub(hn::Set(D16(), kKeyGroup - 1),
                 hn::Iota(D16(), static_cast<uint16_t>(first_in_group)));
}

// The tree of fold-inl.h, with its first two levels taken while the keys are still in registers.

// Each block gets two keys of pixel a and two of pixel b.
HWY_INLINE V32 FoldPair(V32 a, V32 b) {
  return hn::Min(hn::InterleaveLower(D32(), a, b), hn::InterleaveUpper(D32(), a, b));
}

// Each block gets, for the pixels a, b, c and d, the least of that block's keys.
HWY_INLINE V32 FoldQuad(V32 pair_ab, V32 pair_cd) {
  const hn::Repartition<uint64_t, D32> d64;
  const auto ab = hn::BitCast(d64, pair_ab);
  const auto cd = hn::BitCast(d64, pair_cd);
  return hn::Min(hn::BitCast(D32(), hn::InterleaveLower(d64, ab, cd)),
                 hn::BitCast(D32(), hn::InterleaveUpper(d64, ab, cd)));
}

// The least keys of a vector of pixels, from their stored FoldQuad results.
HWY_INLINE V32 FoldQuads(const uint32_t* quads) {
  const auto quad = [&](int i) SLOTBENCH_STEP { return hn::Load(D32(), quads + i * kLanes<D32>); };
  return FoldTree<kLanes<D32> / 4, true>(quad, Lesser());
}

}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
