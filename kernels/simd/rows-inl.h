// Row loops and their tails, for views that have no padding.

#if defined(SLOTBENCH_KERNELS_SIMD_ROWS_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef SLOTBENCH_KERNELS_SIMD_ROWS_INL_H_
#undef SLOTBENCH_KERNELS_SIMD_ROWS_INL_H_
#else
#define SLOTBENCH_KERNELS_SIMD_ROWS_INL_H_
#endif

#include "kernels/simd/idioms-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {

// Calls step() `count` times.
template <class Step>
HWY_INLINE void Repeat(std::ptrdiff_t count, const Step& step) {
  HWY_UNROLL(1)
  for (auto rounds = static_cast<size_t>(count) / kUnroll; rounds > 0; --rounds) {
    HWY_UNROLL(8)
    for (int i = 0; i < kUnroll; ++i) step();
  }
  HWY_UNROLL(1)
  for (auto rest = static_cast<size_t>(count) % kUnroll; rest > 0; --rest) step();
}

// Calls step(x) for x = 0, kStep, 2 kStep and so on, moving the last step back so that it ends at
// `count`. So count >= kStep, and doing a pixel twice must be harmless.
template <int kStep, class Step>
HWY_INLINE void CoverRow(std::ptrdiff_t count, const Step& step) {
  const std::ptrdiff_t last = count - kStep;
  for (std::ptrdiff_t x = 0; x < last; x += kStep) step(x);
  step(last);
}

// Splits `vectors` vectors into passes of kLargest, then of half that and so on,
// and calls pass(its size as a constant, its first vector) for each.
template <int kLargest = 4, class Pass>
HWY_INLINE void ForEachPass(int vectors, const Pass& pass, int first = 0) {
  for (; vectors - first >= kLargest; first += kLargest) {
    pass(std::integral_constant<int, kLargest>(), first);
  }
  if constexpr (kLargest > 1) ForEachPass<kLargest / 2>(vectors, pass, first);
}

// Calls use(d) with the widest vector that has at most `lanes` lanes, or else with one of
// kLeastBytes.
template <int kLeastBytes, class D, class Use>
HWY_INLINE auto WithVectorsUpTo(D d, int lanes, const Use& use) {
  if constexpr (d.MaxBytes() > kLeastBytes) {
    if (lanes < kLanes<D>) return WithVectorsUpTo<kLeastBytes>(hn::Half<D>(), lanes, use);
  }
  return use(d);
}

// Loads the first `count` lanes and zeroes the rest, or loads all if there are no more.
template <class D>
HWY_INLINE hn::Vec<D> LoadUpTo(D d, const hn::TFromD<D>* from, int count) {
  if (HWY_LIKELY(count >= kLanes<D>)) return hn::LoadU(d, from);
  return hn::LoadN(d, from, static_cast<size_t>(count));
}

// Stores the first `count` lanes, or all of them if there are no more.
template <class D>
HWY_INLINE void StoreUpTo(hn::Vec<D> lanes, D d, hn::TFromD<D>* to, int count) {
  if (HWY_LIKELY(count >= kLanes<D>)) {
    hn::StoreU(lanes, d, to);
  } else {
    hn::StoreN(lanes, d, to, static_cast<size_t>(count));
  }
}

}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
