// The running column sums under every block matcher here:
//
//   column(y, x, d) = column(y - 1, x, d) + |L - R| of the entering row - |L - R| of the leaving
//   row
//
// Disparities lie in the lanes. The two rows are interleaved once, a pixel of each to a lane, so
// one byte-wise difference and one pairwise subtraction update a vector of columns. The right row
// is also reversed, so that a plain load gives R(x - d) for rising d. A column of 255 rows is at
// most 65,025, which 16 bits hold.

#if defined(SLOTBENCH_KERNELS_STEREO_COLUMNS_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef SLOTBENCH_KERNELS_STEREO_COLUMNS_INL_H_
#undef SLOTBENCH_KERNELS_STEREO_COLUMNS_INL_H_
#else
#define SLOTBENCH_KERNELS_STEREO_COLUMNS_INL_H_
#endif

#include <slotbench/stereo.h>

#include <algorithm>

#include "kernels/simd/differences-inl.h"
#include "kernels/simd/rows-inl.h"
#include "kernels/simd/turns-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {

// The entering row of one image with its leaving row, which is null while the window fills.
class RowPair {
 public:
  RowPair(const uint8_t* entering, const uint8_t* leaving, int width)
      : entering_(entering),
        leaving_(leaving != nullptr ? leaving : entering),
        keep_(leaving != nullptr ? 0xFFFF : 0x00FF),
        width_(width) {}

  // Writes entering + 256 * leaving for `count` pixels from `first` on, or for the same pixels last
  // to first. Edge pixels repeat outward.
  template <bool kReversed, typename T>
  HWY_INLINE void Interleave(int first, int count, T* to) const {
    using D = hn::ScalableTag<T>;
    constexpr int kStep = kLanes<D>;
    const int before = std::clamp(-first, 0, count);
    const int inside = std::clamp(width_ - first, 0, count) - before;
    if (inside < kStep) {
      for (int i = 0; i < count; ++i) to[kReversed ? count - 1 - i : i] = At(first + i);
      return;
    }
    // The edges go first, because their last vectors reach inside.
    const auto left_edge = hn::Set(D(), At(0));
    const auto right_edge = hn::Set(D(), At(width_ - 1));
    const auto place = [&](int i, int lanes) { return to + (kReversed ? count - lanes - i : i); };
    for (int i = 0; i < before; i += kStep) hn::StoreU(left_edge, D(), place(i, kStep));
    for (int i = count - kStep; i + kStep > before + inside; i -= kStep) {
      hn::StoreU(right_edge, D(), place(i, kStep));
    }
    InterleaveInside<kReversed>(entering_ + first + before, leaving_ + first + before, keep_,
                                inside, place(before, inside));
  }

 private:
  template <bool kReversed, typename T>
  HWY_NOINLINE static void InterleaveInside(const uint8_t* HWY_RESTRICT entering,
                                            const uint8_t* HWY_RESTRICT leaving, uint16_t keep,
                                            int count, T* HWY_RESTRICT to) {
    using D = hn::ScalableTag<T>;
    CoverRow<kLanes<D>>(count, [&](std::ptrdiff_t x) SLOTBENCH_STEP {
      const hn::Rebind<uint8_t, D> bytes;
      const auto low = hn::PromoteTo(D(), hn::LoadU(bytes, entering + x));
      const auto high = hn::ShiftLeft<8>(hn::PromoteTo(D(), hn::LoadU(bytes, leaving + x)));
      const auto both = hn::And(hn::Or(low, high), hn::Set(D(), keep));
      if constexpr (kReversed) {
        hn::StoreU(hn::Reverse(D(), both), D(), to + (count - kLanes<D> - x));
      } else {
        hn::StoreU(both, D(), to + x);
      }
    });
  }

  uint16_t At(int x) const {
    const int inside = std::clamp(x, 0, width_ - 1);
    return static_cast<uint16_t>((entering_[inside] | leaving_[inside] << 8) & keep_);
  }

  const uint8_t* entering_;
  const uint8_t* leaving_;
  uint16_t keep_;
  int width_;
};

// Both images' interleaved rows, for a run of columns and a range of disparities.
template <typename T>
struct MatchRows {
  T* left;   // `columns` lanes.
  T* right;  // `columns + disparities` lanes.
  int columns;
  int disparities;

  // Where a ColumnCursor starts for a disparity, counted from the first.
  const T* RightFor(int disparity) const { return right + columns + disparity; }

  // Makes the next update change nothing.
  void Clear() const {
    std::fill_n(left, columns, 0);
    std::fill_n(right, columns + disparities, 0);
  }

  void Fill(StereoRow entering, StereoRow leaving, int width, int first_column,
            int first_disparity) const {
    const int count = columns + disparities;
    const int last = first_column + columns - 1 - first_disparity;
    RowPair(entering.left, leaving.left, width).Interleave<false>(first_column, columns, left);
    RowPair(entering.right, leaving.right, width).Interleave<true>(last - count + 1, count, right);
  }
};

// Row y of a pair whose first and last rows repeat outward.
inline StereoRow ClampedRow(ImageView<const uint8_t> left, ImageView<const uint8_t> right, int y) {
  const int row = std::clamp(y, 0, left.height - 1);
  return {left.Row(row), right.Row(row)};
}

// Walks along a row and updates kVectors vectors of disparities at each column. If kPartial, there
// is one vector, and only its first `lanes` lanes exist in memory. Pixels have kBits bits.
template <typename T, int kVectors, bool kPartial = false, int kBits = 8>
class ColumnCursor {
 public:
  using D = hn::ScalableTag<T>;

  // `right` is a result of MatchRows::RightFor; `stride` is the distance between columns.
  HWY_INLINE ColumnCursor(const T* left, const T* right, T* columns, std::ptrdiff_t stride,
                          int lanes = kLanes<D>)
      : left_(left),
        right_(right),
        columns_(columns),
        stride_(stride),
        lanes_(static_cast<size_t>(lanes)) {}

  // Updates the next column, and calls use(i, vector i of it) for each of its vectors.
  template <class Use>
  HWY_INLINE void Advance(const Use& use) {
    T* column = columns_ + stride_ * advanced_;
    auto left = hn::Set(D(), left_[advanced_]);
    Settle(left);
    ++advanced_;
    using Change = PairChange<kBits>;
    InTurns<kVectors>(
        [&](int i) SLOTBENCH_STEP {
          const auto right = hn::LoadU(D(), right_ - advanced_ + i * kLanes<D>);
          return Change::Distances(hn::BitCast(D8(), left), hn::BitCast(D8(), right));
        },
        [](int, V8 distances) SLOTBENCH_STEP { return Change::Weigh(distances); },
        // The addition is 16 bits wide even in wider lanes, whose upper halves stay zero.
        [&](int i, V16 change) SLOTBENCH_STEP {
          const T* from = column + i * kLanes<D>;
          const auto before = kPartial ? hn::LoadN(D(), from, lanes_) : hn::LoadU(D(), from);
          return hn::BitCast(D(), Change::Add(hn::BitCast(D16(), before), change));
        },
        use,
        [&](int i, hn::Vec<D> sums) SLOTBENCH_STEP {
          StoreUpTo(sums, D(), column + i * kLanes<D>,
                    kPartial ? static_cast<int>(lanes_) : kLanes<D>);
        });
  }

  // Vector i of the column `distance` before the one that Advance is at.
  HWY_INLINE hn::Vec<D> Behind(int distance, int i) const {
    return hn::LoadU(D(), columns_ + stride_ * (advanced_ - 1 - distance) + i * kLanes<D>);
  }

 private:
  const T* left_;
  const T* right_;
  T* columns_;
  std::ptrdiff_t stride_;
  size_t lanes_;
  std::ptrdiff_t advanced_ = 0;
};

// Updates `count` columns and does nothing else with them.
template <typename T, int kVectors, bool kPartial = false>
HWY_NOINLINE void UpdateColumns(const T* HWY_RESTRICT left, const T* HWY_RESTRICT right,
                                T* HWY_RESTRICT columns, std::ptrdiff_t stride, int count,
                                int lanes = 0) {
  // A constant stride shows the compiler that one column does not overlap the next.
  const auto walk = [&](std::ptrdiff_t step) SLOTBENCH_STEP {
    ColumnCursor<T, kVectors, kPartial> cursor(left, right, columns, step, lanes);
    for (int i = 0; i < count; ++i) cursor.Advance([](int, auto) HWY_ATTR {});
  };
  constexpr int kPacked = kVectors * kLanes<hn::ScalableTag<T>>;
  if (stride == kPacked) {
    walk(kPacked);
  } else {
    walk(stride);
  }
}

}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
