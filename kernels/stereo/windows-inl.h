// Windows that slide along a row of columns, for kVectors vectors of disparities:
//
//   cost(x, d) = cost(x - 1, d) + column(x + r, d) - column(x - r - 1, d)
//
// A window starts empty and grows by block - 1 columns. Each Slide then gives a vector that holds
// the next pixel's least key somewhere.

#if defined(SLOTBENCH_KERNELS_STEREO_WINDOWS_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef SLOTBENCH_KERNELS_STEREO_WINDOWS_INL_H_
#undef SLOTBENCH_KERNELS_STEREO_WINDOWS_INL_H_
#else
#define SLOTBENCH_KERNELS_STEREO_WINDOWS_INL_H_
#endif

#include "kernels/simd/accumulators-inl.h"
#include "kernels/stereo/columns-inl.h"
#include "kernels/stereo/keys-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {

// Only the last of a window's vectors may have lanes beyond the `count` disparities.
HWY_INLINE hn::Mask<D16> LanesOfLast(int vectors, int count) {
  return hn::FirstN(D16(), static_cast<size_t>(count - (vectors - 1) * kLanes<D16>));
}

// Up to this block, a column and the difference of two fit in signed 16 bits.
inline constexpr int kMaxShortBlock = 32767 / 255;

// Sums the keys themselves, which is always exact: a cost is at most 255^3, under 2^24.
template <int kVectors, bool kShortBlock>
class KeyWindow {
 public:
  using Cursor = ColumnCursor<uint16_t, kVectors>;
  static constexpr int kCostShift = 8;

  // Lanes beyond `count` have a weight of zero, so they stay at the largest key.
  HWY_INLINE KeyWindow(int first_in_group, int count)
      : exists_(LanesOfLast(kVectors, count)),
        add_(hn::Set(D16(), 1 << kCostShift)),
        add_last_(hn::IfThenElseZero(exists_, hn::Set(D16(), 1 << kCostShift))) {
    const WideningMulAdd add_index(hn::Set(D16(), 1));
    HWY_UNROLL(8)
    for (int i = 0; i < kVectors; ++i) {
      V16 index = KeyIndices(first_in_group + i * kLanes<D16>);
      if (i == kVectors - 1) index = hn::IfThenElse(exists_, index, hn::Set(D16(), 0xFFFF));
      keys_[i] = {hn::Zero(D32()), hn::Zero(D32())};
      add_index(index, keys_[i]);
    }
  }

  HWY_INLINE void Grow(Cursor& cursor) {
    cursor.Advance([&](int i, V16 entering) HWY_ATTR { Change(i, entering, hn::Zero(D16())); });
  }

  HWY_INLINE V32 Slide(Cursor& cursor, int block) {
    V32 least = keys_[0][0];
    cursor.Advance([&](int i, V16 entering) HWY_ATTR {
      Change(i, entering, cursor.Behind(block, i));
      least = hn::Min(i == 0 ? keys_[i][0] : hn::Min(least, keys_[i][0]), keys_[i][1]);
      if (!kIssuesInOrder || i == kVectors - 1) Settle(least);
    });
    return least;
  }

 private:
  HWY_INLINE void Change(int i, V16 entering, V16 leaving) {
    const WideningMulAdd& add = i == kVectors - 1 ? add_last_ : add_;
    if constexpr (kShortBlock) {
      add(hn::Sub(entering, leaving), keys_[i]);
    } else {
      // The difference needs 17 bits, so it is added in two parts that each fit in 16.
      const V16 middle = hn::Set(D16(), 32767);
      add(hn::Sub(entering, middle), keys_[i]);
      add(hn::Sub(middle, leaving), keys_[i]);
    }
  }

  hn::Mask<D16> exists_;
  WideningMulAdd add_;
  WideningMulAdd add_last_;
  std::array<WideLanes, kVectors> keys_;
};

template <int kVectors>
using WideWindow = KeyWindow<kVectors, true>;
template <int kVectors>
using TallWindow = KeyWindow<kVectors, false>;

// Without guard bits, no cost at all may pass 16 bits; with them, only the winner's may not. An
// in-order core gains nothing, since it waits on the chain of minima and selections.
inline constexpr int kMaxNarrowBlock = kGuardBitsAreFree ? kMaxShortBlock : kIssuesInOrder ? 0 : 15;
inline constexpr uint32_t kSaturatedCost = 65535;

// Sums and compares in 16-bit lanes, and makes keys only of each lane's best. It is exact for a
// block up to kMaxNarrowBlock if the winner's cost comes out under kSaturatedCost.
template <int kVectors>
class NarrowWindow {
 public:
  using Cursor = ColumnCursor<uint16_t, kVectors>;
  static constexpr int kCostShift = 16;

  HWY_INLINE NarrowWindow(int first_in_group, int count)
      : beyond_(hn::IfThenZeroElse(LanesOfLast(kVectors, count), hn::Set(D16(), kSaturatedCost))),
        sums_{} {
    HWY_UNROLL(8)
    for (int i = 0; i < kVectors; ++i) indices_[i] = KeyIndices(first_in_group + i * kLanes<D16>);
    // Guard bits can hold the lanes beyond `count` above saturation for good.
    for (int i = 0; kGuardBitsAreFree && i < 3; ++i) sums_.back().Add(hn::ShiftRight<1>(beyond_));
  }

  HWY_INLINE void Grow(Cursor& cursor) {
    cursor.Advance([&](int i, V16 entering) HWY_ATTR { sums_[i].Add(entering); });
  }

  HWY_INLINE V32 Slide(Cursor& cursor, int block) {
    V16 least = beyond_;
    V16 index = indices_[0];
    cursor.Advance([&](int i, V16 entering) HWY_ATTR {
      sums_[i].Add(hn::Sub(entering, cursor.Behind(block, i)));
      V16 cost = sums_[i].Read();
      if (!kGuardBitsAreFree && i == kVectors - 1) cost = hn::Or(cost, beyond_);
      least = i == 0 ? cost : hn::Min(least, cost);
      if (i > 0) index = hn::IfThenElse(hn::Eq(least, cost), indices_[i], index);
      if (kIssuesInOrder && i < kVectors - 1) return;
      Settle(least);
      Settle(index);
    });
    return hn::Min(hn::ZipLower(D32(), index, least), hn::ZipUpper(D32(), index, least));
  }

 private:
  V16 beyond_;
  std::array<V16, kVectors> indices_;
  std::array<std::conditional_t<kGuardBitsAreFree, GuardedSum, PlainSum<D16>>, kVectors> sums_;
};

}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
