// Takes a few independent vectors through a chain of steps, in the order that suits the core.

#if defined(SLOTBENCH_KERNELS_SIMD_TURNS_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef SLOTBENCH_KERNELS_SIMD_TURNS_INL_H_
#undef SLOTBENCH_KERNELS_SIMD_TURNS_INL_H_
#else
#define SLOTBENCH_KERNELS_SIMD_TURNS_INL_H_
#endif

#include "kernels/simd/idioms-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {

// The vectors from `first` on have come so far.
template <class V, size_t kCount, class Step, class... Rest>
HWY_INLINE void TakeSteps(int first, std::array<V, kCount> values, const Step& step,
                          const Rest&... rest) {
  // Otherwise the compiler strings each vector's steps together, to save registers.
  HWY_UNROLL(4)
  for (size_t i = 0; i < kCount; ++i) {
    if constexpr (kCount > 1) Settle(values[i]);
  }
  using Result = decltype(step(first, values[0]));
  if constexpr (std::is_void_v<Result>) {
    HWY_UNROLL(4)
    for (size_t i = 0; i < kCount; ++i) step(first + static_cast<int>(i), values[i]);
    if constexpr (sizeof...(rest) > 0) TakeSteps(first, values, rest...);
  } else {
    std::array<Result, kCount> results;
    HWY_UNROLL(4)
    for (size_t i = 0; i < kCount; ++i) results[i] = step(first + static_cast<int>(i), values[i]);
    TakeSteps(first, results, rest...);
  }
}

// For each i under kVectors, start(i) gives a vector, and each step(i, vector) gives the next; one
// that gives nothing passes its own on. An in-order core takes several through a step before the
// next, so as not to wait for any.
template <int kVectors, class Start, class... Steps>
HWY_INLINE void InTurns(const Start& start, const Steps&... steps) {
  constexpr int kTogether = kIssuesInOrder ? std::min(kVectors, 4) : 1;
  HWY_UNROLL(8)
  for (int first = 0; first < kVectors; first += kTogether) {
    std::array<decltype(start(0)), kTogether> values;
    HWY_UNROLL(4)
    for (int i = 0; i < kTogether; ++i) values[i] = start(first + i);
    TakeSteps(first, values, steps...);
  }
}

}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
