// Turns a square of lanes the other way.

#if defined(SLOTBENCH_KERNELS_SIMD_TRANSPOSE_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef SLOTBENCH_KERNELS_SIMD_TRANSPOSE_INL_H_
#undef SLOTBENCH_KERNELS_SIMD_TRANSPOSE_INL_H_
#else
#define SLOTBENCH_KERNELS_SIMD_TRANSPOSE_INL_H_
#endif

#include "kernels/simd/idioms-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {

// One round of a perfect shuffle among kCount rows, which lie kStride apart.
template <int kCount, int kStride, bool kWholeBlocks, class D>
HWY_INLINE void ZipRows(D d, hn::Vec<D>* rows) {
  std::array<hn::Vec<D>, kCount> zipped;
  HWY_UNROLL(64)
  for (int i = 0; i < kCount / 2; ++i) {
    const auto a = rows[i * kStride];
    const auto b = rows[(i + kCount / 2) * kStride];
    if constexpr (kWholeBlocks) {
      zipped[2 * i] = hn::InterleaveLowerBlocks(d, a, b);
      zipped[2 * i + 1] = hn::InterleaveUpperBlocks(d, a, b);
    } else {
      zipped[2 * i] = hn::InterleaveLower(d, a, b);
      zipped[2 * i + 1] = hn::InterleaveUpper(d, a, b);
    }
  }
  HWY_UNROLL(64)
  for (int i = 0; i < kCount; ++i) rows[i * kStride] = zipped[i];
}

template <class D>
using Square = std::array<hn::Vec<D>, kLanes<D>>;

// Lane j of row i becomes lane i of row j. Lanes move within their 16-byte blocks first, which is
// cheap everywhere, and then whole blocks move.
template <class D>
HWY_INLINE void Transpose(D d, Square<D>& rows) {
  constexpr int kPerBlock = 16 / sizeof(hn::TFromD<D>);
  constexpr int kBlocks = kLanes<D> / kPerBlock;
  constexpr size_t kLaneRounds = hwy::CeilLog2(kPerBlock);
  HWY_UNROLL(8)
  for (int group = 0; group < kBlocks; ++group) {
    HWY_UNROLL(4)
    for (size_t round = 0; round < kLaneRounds; ++round) {
      ZipRows<kPerBlock, 1, false>(d, &rows[group * kPerBlock]);
    }
  }
  if constexpr (kBlocks > 1) {
    constexpr size_t kBlockRounds = hwy::CeilLog2(kBlocks);
    HWY_UNROLL(16)
    for (int row = 0; row < kPerBlock; ++row) {
      HWY_UNROLL(4)
      for (size_t round = 0; round < kBlockRounds; ++round) {
        ZipRows<kBlocks, kPerBlock, true>(d, &rows[row]);
      }
    }
  }
}

}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
