// Window sums as 32-bit keys: 256 * cost + (255 - disparity). The least key is the winner, ties
// included, so a plain minimum does all the choosing. A cost is at most 255^3, under 2^24, and the
// disparity counts from the start of its group of 256.

#if defined(SLOTBENCH_KERNELS_STEREO_KEYS_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef SLOTBENCH_KERNELS_STEREO_KEYS_INL_H_
#undef SLOTBENCH_KERNELS_STEREO_KEYS_INL_H_
#else
#define SLOTBENCH_KERNELS_STEREO_KEYS_INL_H_
#endif

#include "kernels/stereo/columns-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {

inline constexpr int kKeyGroup = 256;

// Up to this block, a column and the difference of two fit in signed 16 bits.
inline constexpr int kMaxShortBlock = 32767 / 255;

// The keys of kVectors vectors of disparities, as a window slides along a row.
template <int kVectors, bool kShortBlock>
class KeyWindow {
 public:
  using Cursor = ColumnCursor<uint16_t, kVectors>;

  // Starts empty. Only the last vector may have lanes beyond `count`; their weight is zero, so
  // they stay at the largest key.
  HWY_INLINE KeyWindow(int first_in_group, int count)
      : exists_(hn::FirstN(D16(), static_cast<size_t>(count - (kVectors - 1) * kLanes<D16>))),
        add_(hn::Set(D16(), kKeyGroup)),
        add_last_(hn::IfThenElseZero(exists_, hn::Set(D16(), kKeyGroup))) {
    const WideningMulAdd add_index(hn::Set(D16(), 1));
    HWY_UNROLL(8)
    for (int i = 0; i < kVectors; ++i) {
      const auto first = static_cast<uint16_t>(first_in_group + i * kLanes<D16>);
      V16 index = hn::Sub(hn::Set(D16(), kKeyGroup - 1), hn::Iota(D16(), first));
      if (i == kVectors - 1) index = hn::IfThenElse(exists_, index, hn::Set(D16(), 0xFFFF));
      keys_[i] = {hn::Zero(D32()), hn::Zero(D32())};
      add_index(index, keys_[i]);
    }
  }

  // Takes in the next column and lets none go.
  HWY_INLINE void Grow(Cursor& cursor) {
    const typename Cursor::Columns entering = cursor.Advance();
    HWY_UNROLL(8)
    for (int i = 0; i < kVectors; ++i) Change(i, entering[i], hn::Zero(D16()));
  }

  // Moves one pixel on. The least key is somewhere in the result.
  HWY_INLINE V32 Slide(Cursor& cursor, int block) {
    const typename Cursor::Columns entering = cursor.Advance();
    V32 least;
    HWY_UNROLL(8)
    for (int i = 0; i < kVectors; ++i) {
      Change(i, entering[i], cursor.Behind(block, i));
      const V32 lesser = hn::Min(keys_[i][0], keys_[i][1]);
      least = i == 0 ? lesser : hn::Min(least, lesser);
    }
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

// The minimum across lanes is taken for many pixels at once, by a tree whose every node merges two
// vectors. Its first two levels stay within 16-byte blocks.

// Each block gets, for the pixels a, b, c and d, the least of that block's keys.
HWY_INLINE V32 FoldQuad(V32 a, V32 b, V32 c, V32 d) {
  const hn::Repartition<uint64_t, D32> d64;
  const auto ab =
      hn::BitCast(d64, hn::Min(hn::InterleaveLower(D32(), a, b), hn::InterleaveUpper(D32(), a, b)));
  const auto cd =
      hn::BitCast(d64, hn::Min(hn::InterleaveLower(D32(), c, d), hn::InterleaveUpper(D32(), c, d)));
  return hn::Min(hn::BitCast(D32(), hn::InterleaveLower(d64, ab, cd)),
                 hn::BitCast(D32(), hn::InterleaveUpper(d64, ab, cd)));
}

// The least keys of a vector of pixels, from their stored FoldQuad results.
template <int kCount = kLanes<D32> / 4, int kStride = 1>
HWY_INLINE V32 FoldQuads(const uint32_t* quads) {
  if constexpr (kCount == 1) {
    return hn::Load(D32(), quads);
  } else {
    const V32 even = FoldQuads<kCount / 2, kStride * 2>(quads);
    const V32 odd = FoldQuads<kCount / 2, kStride * 2>(quads + kStride * kLanes<D32>);
    return hn::Min(hn::InterleaveLowerBlocks(D32(), even, odd),
                   hn::InterleaveUpperBlocks(D32(), even, odd));
  }
}

}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
