// The window costs of one row of StereoMatcher, from the running columns of columns-inl.h:
//
//   cost(x, d) = cost(x - 1, d) + column(x + r, d) - column(x - r - 1, d)
//
// Sums wrap around, so only the costs themselves have to fit in their lanes.

#if defined(SLOTBENCH_KERNELS_STEREO_BLOCK_COSTS_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef SLOTBENCH_KERNELS_STEREO_BLOCK_COSTS_INL_H_
#undef SLOTBENCH_KERNELS_STEREO_BLOCK_COSTS_INL_H_
#else
#define SLOTBENCH_KERNELS_STEREO_BLOCK_COSTS_INL_H_
#endif

#include "kernels/stereo/columns-inl.h"
#include "kernels/stereo/winners-inl.h"
#include "kernels/workers.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {

template <typename Cost>
class BlockCosts {
 public:
  using Lane = hwy::MakeUnsigned<Cost>;

  // For the pixels `xs` of each row.
  BlockCosts(ScratchLayout& layout, const StereoOptions& options, int width, Span xs)
      : winners_(layout, options.min_disparity, options.disparities, options.uniqueness_ratio),
        block_(options.block),
        width_(width),
        min_disparity_(options.min_disparity),
        first_column_(xs.first - block_ / 2),
        moving_{min_disparity_ + options.disparities - 1 - first_column_,
                width + min_disparity_ - first_column_},
        rows_{.left = layout.Take<Lane>(xs.size() + block_ + kLanes<D>),
              .right = layout.Take<Lane>(xs.size() + block_ + winners_.stride()),
              .columns = xs.size() + block_ - 1,
              .disparities = winners_.stride()},
        columns_(layout.Take<Lane>(column_lanes())),
        window_(layout.Take<Cost>(winners_.stride())) {}

  void Clear() const {
    hwy::ZeroBytes(columns_, static_cast<size_t>(column_lanes()) * sizeof(Lane));
  }

  // Moves the window down a row, and writes the winners of its pixels unless `disparity` is null.
  void Advance(StereoRow entering, StereoRow leaving, Cost* disparity, Cost* least) const {
    rows_.Fill(entering, leaving, width_, first_column_, min_disparity_);
    for (int d = 0; d < winners_.stride(); d += kLanes<D>) {
      hn::Store(hn::Set(D(), Winners<Cost>::kZero), D(), window_ + d);
    }
    // The window is whole from column block - 1 on.
    for (int column = 0; column < rows_.columns;) {
      const int x = column - (block_ - 1);
      const int count = std::min(winners_.batch(), x < 0 ? -x : rows_.columns - column);
      SlideBatch({column, column + count});
      if (x >= 0 && disparity != nullptr) winners_.Pick(count, disparity + x, least + x);
      column += count;
    }
  }

  // The left image's entering and leaving pixel for each column.
  const Lane* left_pairs() const { return rows_.left; }

 private:
  using D = hn::ScalableTag<Cost>;
  using V = hn::Vec<D>;

  // Each pass has `block` columns of zeros before its own, which leave while the window fills.
  int64_t column_lanes() const { return int64_t{block_ + rows_.columns} * winners_.stride(); }

  // Where a column's candidates would pass an edge of the right image, they all stay put.
  void SlideBatch(Span batch) const {
    for (int column = batch.first; column < batch.end;) {
      const int candidates = std::clamp(column, moving_.first, moving_.end - 1);
      const int count = candidates == column ? std::min(batch.end, moving_.end) - column : 1;
      SlideRun(column, candidates, count, column - batch.first);
      column += count;
    }
  }

  void SlideRun(int column, int candidates, int count, std::ptrdiff_t slot) const {
    const auto pass = [&](auto size, int first) SLOTBENCH_STEP {
      const int d = first * kLanes<D>;
      Lane* columns = columns_ + std::ptrdiff_t{block_ + rows_.columns} * d +
                      std::ptrdiff_t{block_ + column} * size * kLanes<D>;
      Slide<size>(rows_.left + column, rows_.RightFor(d) - candidates, columns,
                  winners_.costs() + slot * winners_.stride() + d,
                  winners_.LeastLanes(first) + slot * kLanes<D>, d, count);
      winners_.EndPass(first, slot, count);
    };
    ForEachPass<Winners<Cost>::kLargestPass>(winners_.stride() / kLanes<D>, pass);
  }

  template <int kVectors>
  HWY_NOINLINE void Slide(const Lane* HWY_RESTRICT left, const Lane* HWY_RESTRICT right,
                          Lane* HWY_RESTRICT columns, Cost* HWY_RESTRICT costs,
                          Cost* HWY_RESTRICT least_lanes, int first_disparity, int count) const {
    const int block = block_;
    const std::ptrdiff_t stride = winners_.stride();
    const V floor = winners_.Floor(first_disparity + (kVectors - 1) * kLanes<D>);
    Cost* window = window_ + first_disparity;
    std::array<V, kVectors> sums;
    HWY_UNROLL(8)
    for (int i = 0; i < kVectors; ++i) sums[i] = hn::Load(D(), window + i * kLanes<D>);

    ColumnCursor<Lane, kVectors, false, 7> cursor(left, right, columns, kVectors * kLanes<D>);
    HWY_UNROLL(1)
    for (std::ptrdiff_t x = 0; x < count; ++x) {
      V least = floor;
      cursor.Advance([&](int i, auto entering) SLOTBENCH_STEP {
        sums[i] = hn::Add(sums[i], hn::BitCast(D(), hn::Sub(entering, cursor.Behind(block, i))));
        const V cost = i == kVectors - 1 ? hn::Max(sums[i], floor) : sums[i];
        hn::Store(cost, D(), costs + x * stride + i * kLanes<D>);
        least = i == 0 ? cost : hn::Min(least, cost);
      });
      hn::Store(least, D(), least_lanes + x * kLanes<D>);
    }
    HWY_UNROLL(8)
    for (int i = 0; i < kVectors; ++i) hn::Store(sums[i], D(), window + i * kLanes<D>);
  }

  Winners<Cost> winners_;
  int block_;
  int width_;
  int min_disparity_;
  int first_column_;
  Span moving_;  // The columns whose candidates all lie in the right image.
  MatchRows<Lane> rows_;
  Lane* columns_;
  Cost* window_;  // The costs of the latest pixel.
};

}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
