// The EV6x paper's block matcher: one pass over the whole frame for each vector of disparities,
// with the best cost and disparity of every pixel kept from pass to pass.

#include <limits>

#include "kernels/paper.h"
#include "kernels/scratch_layout.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/stereo/stereo_sad_paper.cc"
#include <hwy/foreach_target.h>

#include "kernels/simd/accumulators-inl.h"
#include "kernels/simd/transpose-inl.h"
#include "kernels/stereo/columns-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {
namespace {

// Yields the costs of one pixel after another.
template <typename T>
class CostStream {
 public:
  using D = hn::ScalableTag<T>;

  // Lanes from `count` on are beyond the search, and get the largest cost.
  HWY_INLINE CostStream(const ColumnCursor<T, 1>& cursor, int block, int count)
      : cursor_(cursor),
        block_(block),
        beyond_(hn::VecFromMask(D(), hn::Not(hn::FirstN(D(), static_cast<size_t>(count))))) {
    for (int i = 1; i < block; ++i) {
      cursor_.Advance([&](int, hn::Vec<D> entering) HWY_ATTR { window_.Add(entering); });
    }
  }

  HWY_INLINE hn::Vec<D> Next() {
    cursor_.Advance([&](int, hn::Vec<D> entering)
                        HWY_ATTR { window_.Add(hn::Sub(entering, cursor_.Behind(block_, 0))); });
    return hn::Or(window_.Read(), beyond_);
  }

 private:
  ColumnCursor<T, 1> cursor_;
  int block_;
  hn::Vec<D> beyond_;
  std::conditional_t<sizeof(T) == 2, GuardedSum, PlainSum<D>> window_;
};

template <typename T>
struct BestRow {
  T* costs;
  T* disparities;
  int pixels;
};

template <typename T>
HWY_INLINE void PickHorizontally(CostStream<T> stream, int first, BestRow<T> best) {
  const hn::ScalableTag<T> d;
  for (int x = 0; x < best.pixels; ++x) {
    const auto costs = stream.Next();
    const auto least = hn::MinOfLanes(d, costs);
    const T cost = hn::GetLane(least);
    const auto lane = static_cast<int>(hn::FindKnownLastTrue(d, hn::Eq(costs, least)));
    const T earlier_cost = best.costs[x];
    const T earlier = best.disparities[x];
    best.disparities[x] = cost <= earlier_cost ? static_cast<T>(first + lane) : earlier;
    best.costs[x] = std::min(cost, earlier_cost);
  }
}

template <typename T>
HWY_INLINE void PickTransposed(CostStream<T> stream, int first, BestRow<T> best) {
  using D = hn::ScalableTag<T>;
  HWY_ALIGN std::array<std::array<T, kLanes<D>>, kLanes<D>> gathered;
  for (int x = 0; x < best.pixels; x += kLanes<D>) {
    HWY_UNROLL(1)
    for (auto& pixel : gathered) hn::Store(stream.Next(), D(), pixel.data());

    Square<D> costs;
    HWY_UNROLL(64)
    for (int i = 0; i < kLanes<D>; ++i) costs[i] = hn::Load(D(), gathered[i].data());
    Transpose(D(), costs);

    auto least = hn::Load(D(), best.costs + x);
    auto winner = hn::Load(D(), best.disparities + x);
    auto candidate = hn::Set(D(), static_cast<T>(first));
    HWY_UNROLL(64)
    for (int i = 0; i < kLanes<D>; ++i) {
      least = hn::Min(least, costs[i]);
      winner = hn::IfThenElse(hn::Eq(least, costs[i]), candidate, winner);
      candidate = hn::Add(candidate, hn::Set(D(), 1));
    }
    hn::Store(least, D(), best.costs + x);
    hn::Store(winner, D(), best.disparities + x);
  }
}

template <typename T>
HWY_INLINE void ForgetBest(BestRow<T> best) {
  using D = hn::ScalableTag<T>;
  for (int x = 0; x < best.pixels; x += kLanes<D>) {
    hn::Store(hn::Set(D(), std::numeric_limits<T>::max()), D(), best.costs + x);
    hn::Store(hn::Zero(D()), D(), best.disparities + x);
  }
}

template <typename T>
HWY_INLINE void WriteBest(BestRow<T> best, uint16_t* disparity, int count) {
  using D = hn::ScalableTag<T>;
  for (int x = 0; x < count; x += kLanes<D>) {
    const hn::Rebind<uint16_t, D> narrow;
    const auto winners = hn::Load(D(), best.disparities + x);
    if constexpr (sizeof(T) == 2) {
      StoreUpTo(winners, narrow, disparity + x, count - x);
    } else {
      StoreUpTo(hn::TruncateTo(narrow, winners), narrow, disparity + x, count - x);
    }
  }
}

struct Pass {
  int pixels;
  int block;
  int first;  // Disparity.
  int count;
};

template <typename T, auto kPick>
HWY_NOINLINE void MatchRow(const T* HWY_RESTRICT left, const T* HWY_RESTRICT right,
                           T* HWY_RESTRICT columns, T* HWY_RESTRICT costs,
                           T* HWY_RESTRICT disparities, Pass pass) {
  const ColumnCursor<T, 1> cursor(left, right, columns, kLanes<hn::ScalableTag<T>>);
  kPick(CostStream<T>(cursor, pass.block, pass.count), pass.first,
        {costs, disparities, pass.pixels});
}

template <typename T, auto kPick>
HWY_NOINLINE bool MatchInPasses(ImageView<const uint8_t> left, ImageView<const uint8_t> right,
                                const SadOptions& options, ImageView<uint16_t> disparity,
                                Scratch& scratch) {
  constexpr int kStep = kLanes<hn::ScalableTag<T>>;
  const int block = options.block;
  const int radius = block / 2;
  const int pixels = RoundUp(left.width, kStep);
  const int columns = pixels + 2 * radius;

  ScratchLayout layout;
  const auto left_row = layout.Add<T>(columns);
  const auto right_row = layout.Add<T>(columns + kStep);
  const auto sums = layout.Add<T>(int64_t{columns + 1} * kStep);  // A column of zeros comes first.
  const auto frame = layout.Add<T>(2 * int64_t{pixels} * left.height);
  std::byte* memory = layout.Reserve(scratch);
  if (memory == nullptr) return false;

  const MatchRows<T> rows{left_row.In(memory), right_row.In(memory), columns, kStep};
  for (int first = 0; first < options.disparities; first += kStep) {
    hwy::ZeroBytes(sums.In(memory), sizeof(T) * kStep * static_cast<size_t>(columns + 1));
    for (int y = -2 * radius; y < left.height; ++y) {
      const StereoRow leaving = y > 0 ? ClampedRow(left, right, y - radius - 1) : StereoRow{};
      rows.Fill(ClampedRow(left, right, y + radius), leaving, left.width, -radius, first);
      T* first_column = sums.In(memory) + kStep;
      if (y < 0) {
        UpdateColumns<T, 1>(rows.left, rows.RightFor(0), first_column, kStep, columns);
        continue;
      }
      T* costs = frame.In(memory) + 2 * std::ptrdiff_t{pixels} * y;
      const BestRow<T> best{costs, costs + pixels, pixels};
      const int remaining = options.disparities - first;
      if (first == 0) ForgetBest(best);
      MatchRow<T, kPick>(rows.left, rows.RightFor(0), first_column, best.costs, best.disparities,
                         {pixels, block, first, std::min(remaining, kStep)});
      if (remaining <= kStep) WriteBest(best, disparity.Row(y), left.width);
    }
  }
  return true;
}

bool MatchAsPaper(paper::StereoStep step, ImageView<const uint8_t> left,
                  ImageView<const uint8_t> right, const SadOptions& options,
                  ImageView<uint16_t> disparity, Scratch& scratch) {
  switch (step) {
    case paper::StereoStep::kInt32:
      return MatchInPasses<uint32_t, PickHorizontally<uint32_t>>(left, right, options, disparity,
                                                                 scratch);
    case paper::StereoStep::kTransposed:
      return MatchInPasses<uint32_t, PickTransposed<uint32_t>>(left, right, options, disparity,
                                                               scratch);
    case paper::StereoStep::kInt16:
      return MatchInPasses<uint16_t, PickTransposed<uint16_t>>(left, right, options, disparity,
                                                               scratch);
  }
  return false;
}

}  // namespace
}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace slotbench {

HWY_EXPORT(MatchAsPaper);

Status paper::StereoSad(StereoStep step, ImageView<const uint8_t> left,
                        ImageView<const uint8_t> right, const SadOptions& options,
                        ImageView<uint16_t> disparity, Scratch& scratch) {
  const bool done =
      HWY_DYNAMIC_DISPATCH(MatchAsPaper)(step, left, right, options, disparity, scratch);
  return done ? Status() : Status::Error("out of memory");
}

}  // namespace slotbench
#endif
