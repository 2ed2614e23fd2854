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

#include "kernels/scratch_layout.h"
#include "kernels/simd/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {

template <int kRows>
using InRows = std::array<const uint8_t*, kRows>;
template <int kRows>
using OutRows = std::array<uint8_t*, kRows>;

template <int kRows, typename T>
HWY_INLINE std::array<T*, kRows> RowsFrom(T* first, std::ptrdiff_t stride) {
  std::array<T*, kRows> rows;
  for (int i = 0; i < kRows; ++i) rows[i] = first + i * stride;
  return rows;
}

template <class Rows>
HWY_INLINE void MoveAlong(Rows& rows, std::ptrdiff_t pixels) {
  for (auto*& row : rows) {
    row += pixels;
    KeepApart(row);
  }
}

template <class Filter>
HWY_NOINLINE void FilterWideImage(const uint8_t* HWY_RESTRICT image, std::ptrdiff_t image_stride,
                                  uint8_t* HWY_RESTRICT out, std::ptrdiff_t out_stride,
                                  int block_columns, int block_rows) {
  constexpr int kIn = Filter::kIn;
  constexpr int kOut = Filter::kOut;
  constexpr int kBlocks = Filter::kOutputs / kOut;
  const Filter filter;
  const std::ptrdiff_t overlap = RoundUp(block_columns, kBlocks) - block_columns;
  for (std::ptrdiff_t y = 0; y < block_rows; ++y) {
    auto from = RowsFrom<kIn>(image + y * kIn * image_stride, image_stride);
    auto to = RowsFrom<kOut>(out + y * kOut * out_stride, out_stride);
    const std::ptrdiff_t to_next_blocks = y + 1 < block_rows ? kIn * image_stride : 0;
    Repeat(block_columns / kBlocks, [&]() HWY_ATTR {
      for (const uint8_t* row : from) FetchAhead<kBlocks * kIn>(row + to_next_blocks);
      filter(from, to);
      MoveAlong(from, kBlocks * kIn);
      MoveAlong(to, kBlocks * kOut);
    });
    if (overlap == 0) continue;
    // The last step goes back, so that it ends with the row.
    MoveAlong(from, -overlap * kIn);
    MoveAlong(to, -overlap * kOut);
    filter(from, to);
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
    filter(RowsFrom<Filter::kIn, const uint8_t>(from.data(), kStride),
           RowsFrom<Filter::kOut>(to.data(), kStride));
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
  WithVectorsUpTo<kLeastBytes>(D8(), out.width, [&](auto d) HWY_ATTR {
    using Wide = Filter<decltype(d)>;
    FilterWideImage<Wide>(image.data, image.stride, out.data, out.stride, out.width / Wide::kOut,
                          out.height / Wide::kOut);
  });
}

}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
