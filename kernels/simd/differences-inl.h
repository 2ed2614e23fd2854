// Idioms for the differences of pixels.

#if defined(SLOTBENCH_KERNELS_SIMD_DIFFERENCES_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef SLOTBENCH_KERNELS_SIMD_DIFFERENCES_INL_H_
#undef SLOTBENCH_KERNELS_SIMD_DIFFERENCES_INL_H_
#else
#define SLOTBENCH_KERNELS_SIMD_DIFFERENCES_INL_H_
#endif

#include "kernels/simd/idioms-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {

// The 16-bit lanes of a vector of bytes, in whichever order is cheapest.
using WideBytes = std::array<hn::Vec<hn::RebindToSigned<D16>>, 2>;

HWY_INLINE WideBytes WideningSub(V8 a, V8 b) {
  const hn::RebindToSigned<D16> di;
  if constexpr (SLOTBENCH_X86) {
    return {hn::BitCast(di, WeighPairs<1, -1>(D8(), hn::InterleaveLower(D8(), a, b))),
            hn::BitCast(di, WeighPairs<1, -1>(D8(), hn::InterleaveUpper(D8(), a, b)))};
  }
  return {hn::Sub(hn::PromoteLowerTo(di, a), hn::PromoteLowerTo(di, b)),
          hn::Sub(hn::PromoteUpperTo(di, a), hn::PromoteUpperTo(di, b))};
}

// Back to signed bytes in sequence, saturated.
HWY_INLINE auto NarrowBytes(const WideBytes& lanes) {
  const hn::RebindToSigned<D8> di;
  if constexpr (SLOTBENCH_X86) return hn::ReorderDemote2To(di, lanes[0], lanes[1]);
  return hn::OrderedDemote2To(di, lanes[0], lanes[1]);
}

// sums += |a - b| of the even bytes - |a - b| of the odd bytes, in three steps, so that several
// vectors can take turns. Pixels of 7 bits, as a prefilter leaves them, have a difference that fits
// in a signed byte, which saves instructions.
template <int kBits>
struct PairChange {
  HWY_INLINE static V8 Distances(V8 a, V8 b) {
    if constexpr (SLOTBENCH_X86 && kBits < 8) {
      return hn::BitCast(D8(), hn::Abs(hn::BitCast(hn::RebindToSigned<D8>(), hn::Sub(a, b))));
    }
    return hn::AbsDiff(a, b);
  }

  HWY_INLINE static V16 Weigh(V8 distances) {
    if constexpr (HWY_TARGET_IS_NEON && kBits < 8) {
      return hn::BitCast(D16(), hn::Mul(distances, hn::BitCast(D8(), hn::Set(D16(), 0xFF01))));
    }
    return WeighPairs<1, -1>(D8(), distances);
  }

  HWY_INLINE static V16 Add(V16 sums, V16 weighed) {
#if HWY_TARGET_IS_NEON
    if constexpr (kBits < 8) {
      return V16(vreinterpretq_u16_s16(
          vpadalq_s8(vreinterpretq_s16_u16(sums.raw), vreinterpretq_s8_u16(weighed.raw))));
    }
#endif
    return hn::Add(sums, weighed);
  }
};

}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
