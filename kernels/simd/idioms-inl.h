// Small steps that the targets spell differently, each with all its spellings. Only this folder
// asks which target it is on.
//
// Classes that hold vectors spell their constructors out, because an implicit one would not be
// compiled for the target.

#if defined(SLOTBENCH_KERNELS_SIMD_IDIOMS_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef SLOTBENCH_KERNELS_SIMD_IDIOMS_INL_H_
#undef SLOTBENCH_KERNELS_SIMD_IDIOMS_INL_H_
#else
#define SLOTBENCH_KERNELS_SIMD_IDIOMS_INL_H_
#endif

#include <hwy/highway.h>

#include <array>
#include <cstddef>
#include <cstdint>

#undef SLOTBENCH_X86
#define SLOTBENCH_X86 (HWY_ARCH_X86 && HWY_TARGET <= HWY_SSE2)

// For a lambda that is a step of a hot loop, and is called from more than one place.
#undef SLOTBENCH_STEP
#define SLOTBENCH_STEP HWY_ATTR __attribute__((always_inline))

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using D8 = hn::ScalableTag<uint8_t>;
using D16 = hn::ScalableTag<uint16_t>;
using D32 = hn::ScalableTag<uint32_t>;
using V8 = hn::Vec<D8>;
using V16 = hn::Vec<D16>;
using V32 = hn::Vec<D32>;

template <class D>
inline constexpr int kLanes = static_cast<int>(HWY_MAX_LANES_D(D));

// The vector of 16-bit lanes that is as large as a vector of bytes.
template <class D>
using Words = hn::Vec<hn::Repartition<uint16_t, D>>;

// How much working data a kernel should keep live at a time: most of the VLIW's vector memory or
// of a small core's L2 cache.
inline constexpr int kWorkingSetBytes = 104 * 1024;

// Whether a last cache of tens of megabytes lies behind that.
inline constexpr bool kHasLargeCache = SLOTBENCH_X86;

// Steps of a short loop to do in one iteration. The VLIW overlaps iterations by itself.
#if HWY_ARCH_ARM_V7
inline constexpr int kUnroll = 4;
#else
inline constexpr int kUnroll = HWY_TARGET == HWY_EMU128 ? 1 : 2;
#endif

// An in-order core stalls unless independent vectors take turns, instruction by instruction.
inline constexpr bool kIssuesInOrder = HWY_TARGET_IS_NEON;

// Makes the compiler have `v` ready here. Left to itself, it puts arithmetic off until after all
// the loads and stores of an unrolled loop, and runs out of registers.
template <class V>
HWY_INLINE void Settle([[maybe_unused]] V& v) {
#if SLOTBENCH_X86 && HWY_COMPILER_CLANG
  asm volatile("" : "+v"(v.raw));
#elif HWY_TARGET_IS_NEON && HWY_COMPILER_CLANG && HWY_ARCH_ARM_V7
  asm volatile("" : "+w"(v.raw));
#endif
}

// Hides how `v` was made. The compiler would otherwise multiply out a product of sums, into many
// more multiplications.
template <class V>
HWY_INLINE V Opaque(V v) {
#if SLOTBENCH_X86 && HWY_COMPILER_CLANG
  asm("" : "+v"(v.raw));
#elif HWY_TARGET_IS_NEON && HWY_COMPILER_CLANG
  asm("" : "+w"(v.raw));
#endif
  return v;
}

// Keeps a pointer in a register of its own, where ARMv7 can step it as part of each access.
template <typename T>
HWY_INLINE void KeepApart([[maybe_unused]] T*& pointer) {
#if HWY_ARCH_ARM_V7
  asm("" : "+r"(pointer));
#endif
}

// Asks for bytes that will be read soon. x86 fetches ahead by itself only along a row, and loses
// time at the start of each.
template <int kBytes>
HWY_INLINE void FetchAhead([[maybe_unused]] const uint8_t* bytes) {
#if SLOTBENCH_X86
  for (int i = 0; i < kBytes; i += 64) __builtin_prefetch(bytes + i);
#endif
}

// ---- Neighbouring bytes, combined into the 16-bit lane that they share

template <class D>
HWY_INLINE Words<D> EvenBytes(D /*d*/, hn::Vec<D> bytes) {
  const hn::Repartition<uint16_t, D> d16;
  return hn::And(hn::BitCast(d16, bytes), hn::Set(d16, 0xFF));
}

template <class D>
HWY_INLINE Words<D> OddBytes(D /*d*/, hn::Vec<D> bytes) {
  return hn::ShiftRight<8>(hn::BitCast(hn::Repartition<uint16_t, D>(), bytes));
}

// kEven * even byte + kOdd * odd byte, modulo 65,536, for weights of (1, 1), (1, -1), (2, 1) or (4,
// 2).
template <int kEven, int kOdd, class D>
HWY_INLINE Words<D> WeighPairs(D d, hn::Vec<D> bytes) {
  const hn::Repartition<uint16_t, D> d16;
#if SLOTBENCH_X86
  const auto weights = hn::Set(d16, static_cast<uint16_t>(kEven + kOdd * 256));
  return hn::BitCast(
      d16, hn::SatWidenMulPairwiseAdd(hn::RebindToSigned<decltype(d16)>(), bytes,
                                      hn::BitCast(hn::RebindToSigned<decltype(d)>(), weights)));
#else
  if constexpr (HWY_TARGET_IS_NEON && kEven == 1 && kOdd == 1) return hn::SumsOf2(bytes);
  hn::Vec<decltype(d16)> even = EvenBytes(d, bytes);
  if constexpr (kEven == 2 * kOdd) even = hn::Add(even, even);
  const auto sum = kOdd > 0 ? hn::Add(even, OddBytes(d, bytes)) : hn::Sub(even, OddBytes(d, bytes));
  return kOdd == 2 ? hn::Add(sum, sum) : sum;
#endif
}

// sums + even byte + odd byte.
template <class D>
HWY_INLINE Words<D> AddPairs(D d, Words<D> sums, hn::Vec<D> bytes) {
#if HWY_TARGET_IS_NEON
  if constexpr (kLanes<D> == 16) return Words<D>(vpadalq_u8(sums.raw, bytes.raw));
#endif
  return hn::Add(sums, WeighPairs<1, 1>(d, bytes));
}

}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
