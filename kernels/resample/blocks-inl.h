// The loop that both resamplers share. A Filter<D> turns kIn rows of blocks into kOut rows, one
// vector of each at a time.

#if defined(SLOTBENCH_KERNELS_RESAMPLE_BLOCKS_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef SLOTBENCH_KERNELS_RESAMPLE_BLOCKS_INL_H_
#undef SLOTBENCH_KERNELS_RESAMPLE_BLOCKS_INL_H_
#else
#define SLOTBENCH_KERNELS_RESAMPLE_BLOCKS_INL_H_
#endif

#include <slotbench/image.h>

#include <cstring>

#include "kernels/simd/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {

template <class Filter>
HWY_INLINE void FilterWideImage(ImageView<const uint8_t> image, ImageView<uint8_t> out) {
  constexpr int kBlocksPerStep = Filter::kOutputs / Filter::kOut;
  const Filter filter;
  for (int y = 0; y < out.height / Filter::kOut; ++y) {
    const uint8_t* from = image.Row(y * Filter::kIn);
    uint8_t* to = out.Row(y * Filter::kOut);
    CoverRow<kBlocksPerStep>(out.width / Filter::kOut, [&](std::ptrdiff_t block) HWY_ATTR {
      filter(from + block * Filter::kIn, image.stride, to + block * Filter::kOut, out.stride);
    });
  }
}

// Rows shorter than the smallest vector go through a padded copy.
template <class Filter>
HWY_INLINE void FilterNarrowImage(ImageView<const uint8_t> image, ImageView<uint8_t> out) {
  constexpr int kStride = Filter::kOutputs / Filter::kOut * Filter::kIn;
  const Filter filter;
  std::array<uint8_t, size_t{Filter::kIn} * kStride> from{};
  std::array<uint8_t, size_t{Filter::kOut} * kStride> to{};
  const auto out_bytes = static_cast<size_t>(out.width);
  for (int y = 0; y < out.height / Filter::kOut; ++y) {
    for (int i = 0; i < Filter::kIn; ++i) {
      std::memcpy(&from[i * kStride], image.Row(y * Filter::kIn + i),
                  out_bytes / Filter::kOut * Filter::kIn);
    }
    filter(from.data(), kStride, to.data(), kStride);
    for (int i = 0; i < Filter::kOut; ++i) {
      std::memcpy(out.Row(y * Filter::kOut + i), &to[i * kStride], out_bytes);
    }
  }
}

template <template <class> class Filter>
HWY_INLINE void FilterBlocks(ImageView<const uint8_t> image, ImageView<uint8_t> out) {
  constexpr int kLeastBytes = 8;
  if (out.width < kLeastBytes) {
    FilterNarrowImage<Filter<hn::FixedTag<uint8_t, kLeastBytes>>>(image, out);
    return;
  }
  WithVectorsUpTo<kLeastBytes>(
      D8(), out.width, [&](auto d) HWY_ATTR { FilterWideImage<Filter<decltype(d)>>(image, out); });
}

}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
