// The integral image, modulo 2^32: At(x, y) is the sum of the pixels left of x and above y. A box's
// sum is a difference of four of them, so it is exact if it fits in 32 bits itself.

#if defined(SLOTBENCH_KERNELS_BRISK_INTEGRAL_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef SLOTBENCH_KERNELS_BRISK_INTEGRAL_INL_H_
#undef SLOTBENCH_KERNELS_BRISK_INTEGRAL_INL_H_
#else
#define SLOTBENCH_KERNELS_BRISK_INTEGRAL_INL_H_
#endif

#include <slotbench/image.h>

#include "kernels/scratch_layout.h"
#include "kernels/simd/idioms-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {

inline constexpr int kIntegralStep = kLanes<D16>;

// Column 0 comes last in a vector of its own, so that the others are stored aligned.
constexpr int IntegralStride(int width) { return kLanes<D32> + RoundUp(width, kIntegralStep); }

// Each lane becomes the sum of itself and all before it.
template <class D>
HWY_INLINE hn::Vec<D> RunningSums(D d, hn::Vec<D> sums) {
  sums = hn::Add(sums, hn::ShiftLeftLanes<1>(d, sums));
  sums = hn::Add(sums, hn::ShiftLeftLanes<2>(d, sums));
  sums = hn::Add(sums, hn::ShiftLeftLanes<4>(d, sums));
  HWY_UNROLL(4)
  for (size_t lanes = 8; lanes < kLanes<D>; lanes *= 2) {
    sums = hn::Add(sums, hn::SlideUpLanes(d, hn::Broadcast<7>(sums), lanes));
  }
  return sums;
}

HWY_INLINE void IntegrateRow(const uint8_t* HWY_RESTRICT pixels, int width,
                             const uint32_t* HWY_RESTRICT above, uint32_t* HWY_RESTRICT row) {
  const D32 d;
  const hn::Rebind<uint8_t, D16> bytes;
  V32 before = hn::Zero(d);
  const auto step = [&](std::ptrdiff_t x, hn::Vec<decltype(bytes)> values) SLOTBENCH_STEP {
    const V16 sums = RunningSums(D16(), hn::PromoteTo(D16(), values));
    const std::array<V32, 2> halves{hn::PromoteLowerTo(d, sums), hn::PromoteUpperTo(d, sums)};
    for (const V32 half : halves) {
      hn::Store(hn::Add(hn::Add(half, before), hn::Load(d, above + x)), d, row + x);
      x += kLanes<D32>;
    }
    before = hn::Add(before, hn::BroadcastLane<kLanes<D32> - 1>(halves[1]));
  };
  std::ptrdiff_t x = 0;
  for (; x + kIntegralStep <= width; x += kIntegralStep) step(x, hn::LoadU(bytes, pixels + x));
  if (x < width) step(x, hn::LoadN(bytes, pixels + x, static_cast<size_t>(width - x)));
}

// `memory` is aligned, and has image.height + 1 rows of IntegralStride(image.width).
HWY_NOINLINE inline ImageView<const uint32_t> Integrate(ImageView<const uint8_t> image,
                                                        uint32_t* memory) {
  const int stride = IntegralStride(image.width);
  const ImageView<uint32_t> sums{memory + kLanes<D32> - 1, image.width + 1, image.height + 1,
                                 stride};
  for (int x = 0; x < stride; x += kLanes<D32>) hn::Store(hn::Zero(D32()), D32(), memory + x);
  for (int y = 0; y < image.height; ++y) {
    sums.At(0, y + 1) = 0;
    IntegrateRow(image.Row(y), image.width, sums.Row(y) + 1, sums.Row(y + 1) + 1);
  }
  return sums;
}

}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
