// Bit-sliced arithmetic: a vector is a plane, with one bit of each of many numbers.

#if defined(SLOTBENCH_KERNELS_SIMD_BIT_PLANES_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef SLOTBENCH_KERNELS_SIMD_BIT_PLANES_INL_H_
#undef SLOTBENCH_KERNELS_SIMD_BIT_PLANES_INL_H_
#else
#define SLOTBENCH_KERNELS_SIMD_BIT_PLANES_INL_H_
#endif

#include "kernels/simd/idioms-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {

// Adds two planes to `sum`, and returns the carry.
HWY_INLINE V32 AddPlanes(V32& sum, V32 a, V32 b) {
  const V32 before = sum;
#if SLOTBENCH_X86 && HWY_TARGET <= HWY_AVX3
  sum = hn::Xor3(before, a, b);
  return V32{_mm512_ternarylogic_epi32(before.raw, a.raw, b.raw, 0xE8)};  // The majority.
#else
  const V32 differ = hn::Xor(a, b);
  sum = hn::Xor(before, differ);
  if constexpr (HWY_TARGET_IS_NEON) return hn::BitwiseIfThenElse(differ, before, a);
  return hn::Or(hn::And(a, b), hn::And(before, differ));
#endif
}

// Adds kCount planes, a power of two, to the number whose planes are `digits`, and returns what is
// carried out of them. A digit joins its sum last, so that one call need not wait for the one
// before. plane(i) is asked for once, in order.
template <int kCount, class Plane>
HWY_INLINE V32 CountPlanes(V32* digits, const Plane& plane) {
  if constexpr (kCount == 1) {
    return plane(0);
  } else {
    V32 sum = plane(0);
    return CountPlanes<kCount / 2>(digits + 1, [&](int i) SLOTBENCH_STEP {
      if (2 * i + 2 == kCount) return AddPlanes(digits[0], sum, plane(kCount - 1));
      const V32 next = plane(2 * i + 1);
      return AddPlanes(sum, next, plane(2 * i + 2));
    });
  }
}

// In each lane of 32 aligned vectors, bit j of vector i becomes bit i of vector j.
HWY_INLINE void TransposeBits(uint32_t* vectors) {
  const D32 d;
  uint32_t low_halves = 0x0000FFFF;
  HWY_UNROLL(1)
  for (int half = 16; half > 0; half /= 2, low_halves ^= low_halves << half) {
    HWY_UNROLL(1)
    for (int pair = 0; pair < 16; ++pair) {
      uint32_t* upper = vectors + (pair + (pair & -half)) * kLanes<D32>;
      uint32_t* lower = upper + half * kLanes<D32>;
      const V32 a = hn::Load(d, upper);
      const V32 b = hn::Load(d, lower);
      const V32 change = hn::And(hn::Xor(hn::ShiftRightSame(a, half), b), hn::Set(d, low_halves));
      hn::Store(hn::Xor(a, hn::ShiftLeftSame(change, half)), d, upper);
      hn::Store(hn::Xor(b, change), d, lower);
    }
  }
}

}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
