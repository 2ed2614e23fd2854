// Sums of runs along a row that lies in the lanes.

#if defined(SLOTBENCH_KERNELS_SIMD_RUNS_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef SLOTBENCH_KERNELS_SIMD_RUNS_INL_H_
#undef SLOTBENCH_KERNELS_SIMD_RUNS_INL_H_
#else
#define SLOTBENCH_KERNELS_SIMD_RUNS_INL_H_
#endif

#include <bit>

#include "kernels/simd/idioms-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {

// sums[x] = values[x] + ... + values[x + length - 1] for x under `count`, where length >= 2. Each
// pass doubles the runs, and adds one more value where `length` has that bit. Both arrays hold
// count + length values and a vector more.
template <typename T>
HWY_NOINLINE void SumRuns(const T* HWY_RESTRICT values, int length, int count, T* sums) {
  using D = hn::ScalableTag<T>;
  const T* halves = values;
  for (int bit = std::bit_width(static_cast<unsigned>(length)) - 2; bit >= 0; --bit) {
    const int run = length >> bit;
    const auto pass = [&](auto odd) SLOTBENCH_STEP {
      for (std::ptrdiff_t x = 0; x < count + length - run; x += kLanes<D>) {
        auto sum = hn::Add(hn::LoadU(D(), halves + x), hn::LoadU(D(), halves + x + run / 2));
        if constexpr (odd) sum = hn::Add(sum, hn::LoadU(D(), values + x + run - 1));
        hn::StoreU(sum, D(), sums + x);
      }
    };
    if (run % 2 != 0) {
      pass(std::true_type());
    } else {
      pass(std::false_type());
    }
    halves = sums;
  }
}

}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
