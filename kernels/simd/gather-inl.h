// Idioms that load each lane from a place of its own. The offsets are in memory, where scalar code
// reaches them sooner than in a vector.

#if defined(SLOTBENCH_KERNELS_SIMD_GATHER_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef SLOTBENCH_KERNELS_SIMD_GATHER_INL_H_
#undef SLOTBENCH_KERNELS_SIMD_GATHER_INL_H_
#else
#define SLOTBENCH_KERNELS_SIMD_GATHER_INL_H_
#endif

#include "kernels/simd/idioms-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {

using DI32 = hn::RebindToSigned<D32>;
using VI32 = hn::Vec<DI32>;

// Only the VLIW has a gather instruction that beats separate loads.
inline constexpr bool kGathersAreFast = HWY_TARGET == HWY_EMU128;

// Lanes 4n to 4n + 3 get the two words at from + offsets[4n], and the two at from + offsets[4n +
// 1].
template <class D>
HWY_INLINE hn::Vec<D> LoadTwoPairsPerBlock(D d, const uint32_t* from, const uint32_t* offsets) {
  const hn::Half<D> half;
  if constexpr (kLanes<D> == 4) {
    return hn::Combine(d, hn::LoadU(half, from + offsets[1]), hn::LoadU(half, from + offsets[0]));
  } else {
    return hn::Combine(d, LoadTwoPairsPerBlock(half, from, offsets + kLanes<D> / 2),
                       LoadTwoPairsPerBlock(half, from, offsets));
  }
}

// from[offsets[lane]] and from[offsets[lane] + 1]. The offsets are aligned.
template <class D>
HWY_INLINE std::array<hn::Vec<D>, 2> GatherNeighbours(D d, const uint32_t* from,
                                                      const uint32_t* offsets) {
  constexpr bool kX86 = SLOTBENCH_X86;
  if constexpr (kGathersAreFast || (kLanes<D> > 4 && !kX86)) {
    const auto indices = hn::BitCast(hn::RebindToSigned<D>(), hn::Load(d, offsets));
    return {hn::GatherIndex(d, from, indices), hn::GatherIndex(d, from + 1, indices)};
  } else {
    // Opaque keeps x86 from its slow horizontal subtraction.
    const auto low = LoadTwoPairsPerBlock(d, from, offsets);
    const auto high = LoadTwoPairsPerBlock(d, from, offsets + 2);
    if constexpr (kLanes<D> == 4) {
      return {Opaque(hn::ConcatEven(d, high, low)), hn::ConcatOdd(d, high, low)};
    }
#if SLOTBENCH_X86
    // One instruction each, as they stay within blocks.
    const auto a = hn::BitCast(hn::RebindToFloat<D>(), low).raw;
    const auto b = hn::BitCast(hn::RebindToFloat<D>(), high).raw;
    using Floats = hn::Vec<hn::RebindToFloat<D>>;
    if constexpr (kLanes<D> == 8) {
      return {Opaque(hn::BitCast(d, Floats{_mm256_shuffle_ps(a, b, 0x88)})),
              hn::BitCast(d, Floats{_mm256_shuffle_ps(a, b, 0xDD)})};
    } else if constexpr (kLanes<D> == 16) {
      return {hn::BitCast(d, Floats{_mm512_shuffle_ps(a, b, 0x88)}),
              hn::BitCast(d, Floats{_mm512_shuffle_ps(a, b, 0xDD)})};
    }
#endif
  }
}

// The four bytes at from + offsets[lane], which may have any alignment. The offsets are aligned.
HWY_INLINE V32 GatherFourBytes(const uint8_t* from, const uint32_t* offsets) {
  if constexpr (kGathersAreFast) {
    return hn::GatherOffset(D32(), reinterpret_cast<const uint32_t*>(from),
                            hn::BitCast(DI32(), hn::Load(D32(), offsets)));
  }
  HWY_ALIGN std::array<uint32_t, kLanes<D32>> words;
  HWY_UNROLL(16)
  for (int i = 0; i < kLanes<D32>; ++i) hwy::CopyBytes<4>(from + offsets[i], &words[i]);
  return hn::Load(D32(), words.data());
}

}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
