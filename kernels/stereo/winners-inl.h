// From the costs of a batch of pixels to their disparities in sixteenths.
//
// Costs have their disparities in the lanes, and are offset by the least value of their signed
// type, because x86 compares only signed lanes. Whatever happens once for a pixel has pixels in the
// lanes:
//
//  1. The least cost of each pixel sets its limit: costs up to that are contenders.
//  2. One comparison of every cost tallies the contenders' number and the sum of their disparities.
//     No index is tracked while the costs are made.
//  3. A unique winner has only its two neighbours as fellow contenders, so it is their mean or the
//     disparity after. The four costs around the mean are fetched, and settle the rest.

#if defined(SLOTBENCH_KERNELS_STEREO_WINNERS_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef SLOTBENCH_KERNELS_STEREO_WINNERS_INL_H_
#undef SLOTBENCH_KERNELS_STEREO_WINNERS_INL_H_
#else
#define SLOTBENCH_KERNELS_STEREO_WINNERS_INL_H_
#endif

#include <slotbench/stereo.h>

#include <algorithm>
#include <limits>

#include "kernels/scratch_layout.h"
#include "kernels/simd/fold-inl.h"
#include "kernels/simd/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {

template <typename Cost>
class Winners {
 public:
  using D = hn::ScalableTag<Cost>;
  using V = hn::Vec<D>;

  static constexpr Cost kZero = std::numeric_limits<Cost>::min();
  // Above every real cost, for lanes beyond the last disparity.
  static constexpr Cost kNever = std::numeric_limits<Cost>::max();

  // Vectors of disparities to keep in registers. Costs of 32 bits are rare, and not worth the code.
  static constexpr int kLargestPass = sizeof(Cost) == 2 ? 8 : 2;

  Winners(ScratchLayout& layout, int min_disparity, int disparities, int uniqueness_ratio)
      : min_disparity_(min_disparity),
        disparities_(disparities),
        ratio_(uniqueness_ratio),
        stride_(RoundUp(disparities, kLanes<D>)),
        batch_(RoundUp(kBatchBytes / ((stride_ + kLanes<D>)*int{sizeof(Cost)}) + 1, kLanes<D>)),
        // The costs around the first and the last disparity reach a little outside.
        costs_(layout.Take<Cost>(int64_t{batch_} * stride_ + 2 * kLanes<D>)),
        lanes_(layout.Take<Cost>(int64_t{batch_} * kLanes<D>)),
        more_lanes_(layout.Take<Cost>(int64_t{batch_} * kLanes<D>)),
        limits_(layout.Take<Cost>(batch_)),
        counts_(layout.Take<Cost>(batch_)),
        means_(layout.Take<Cost>(batch_)),
        around_(layout.Take<Cost>(4 * int64_t{batch_})) {}

  // The most pixels in a batch, and the distance between their costs: both whole vectors.
  int batch() const { return batch_; }
  int stride() const { return stride_; }

  // In passes over a few vectors of disparities, the caller writes each pixel's costs, and their
  // minimum lane by lane.
  Cost* costs() const { return costs_ + kLanes<D>; }
  Cost* LeastLanes(int first_vector) const { return first_vector == 0 ? lanes_ : more_lanes_; }

  void EndPass(int first_vector, std::ptrdiff_t first_pixel, int count) const {
    if (first_vector == 0) return;
    KeepLesser(more_lanes_ + first_pixel * kLanes<D>, lanes_ + first_pixel * kLanes<D>, count);
  }

  // The least value for the vector of costs that starts at `disparity`.
  HWY_INLINE V Floor(int disparity) const {
    const auto exists = hn::FirstN(D(), static_cast<size_t>(disparities_ - disparity));
    return hn::IfThenElse(exists, hn::Set(D(), kZero), hn::Set(D(), kNever));
  }

  // Writes whole vectors: the disparities, and the costs with which they won.
  void Pick(int count, Cost* disparity, Cost* least) const {
    const int pixels = RoundUp(count, kLanes<D>);
    SetLimits(pixels, lanes_, least, limits_);
    if (ratio_ > 0) {
      Tally<Sum>(pixels, costs(), limits_, lanes_);
      Locate<Sum>(pixels, lanes_, counts_, means_);
    } else {
      // Contenders are then ties, of which only the last counts.
      Tally<Last>(pixels, costs(), limits_, lanes_);
      Locate<Last>(pixels, lanes_, counts_, means_);
    }
    Fetch(pixels, costs(), means_, around_);
    Decide(pixels, least, disparity);
  }

 private:
  using Unsigned = hwy::MakeUnsigned<Cost>;
  using DU = hn::RebindToUnsigned<D>;
  using VU = hn::Vec<DU>;

  // A batch stays in the first-level cache, beside what its costs are made from.
  static constexpr int kBatchBytes = 12 * 1024;
  // A contender adds one to the bits from here up, and its disparity to those below.
  static constexpr int kCountShift = 13;
  static constexpr Unsigned kMost = std::numeric_limits<Unsigned>::max();

  // Two ways to tally. Up to kUnsaturated marks may be added with no care for overflow.
  static constexpr int kUnsaturated = 4;
  struct Sum {
    HWY_INLINE static V Mark(V tally, hn::Mask<D> where, V mark) {
      return AddWhere(D(), where, mark, tally);
    }
    HWY_INLINE V operator()(V a, V b) const {
      if constexpr (sizeof(Cost) > 2) return hn::Add(a, b);
      return Signed(hn::SaturatedAdd(Raw(a), Raw(b)));
    }
  };
  struct Last {
    HWY_INLINE static V Mark(V tally, hn::Mask<D> where, V mark) {
      return hn::IfThenElse(where, mark, tally);
    }
    HWY_INLINE V operator()(V a, V b) const { return hn::Max(a, b); }
  };

  HWY_INLINE static VU Raw(V v) { return hn::BitCast(DU(), v); }
  HWY_INLINE static V Signed(VU v) { return hn::BitCast(D(), v); }
  HWY_INLINE static V All(int64_t value) { return hn::Set(D(), static_cast<Cost>(value)); }
  HWY_INLINE static V MinusOneIf(hn::Mask<D> mask) { return hn::VecFromMask(D(), mask); }

  HWY_INLINE static VU Hundreds(VU value) {
    constexpr auto kTwoOver25 = static_cast<int64_t>((uint64_t{kMost} + 1) * 2 / 25 + 1);
    return hn::ShiftRight<1>(hn::MulHigh(hn::ShiftRight<2>(value), Raw(All(kTwoOver25))));
  }

  // limit = least + least * ratio / 100 + 1, in parts that cannot overflow, and at most kNever.
  HWY_NOINLINE void SetLimits(int pixels, const Cost* HWY_RESTRICT lanes, Cost* HWY_RESTRICT least,
                              Cost* HWY_RESTRICT limits) const {
    const int64_t times = std::min<int64_t>(1 + ratio_ / 100, kMost);
    const VU percent = Raw(All(ratio_ % 100));
    const VU overflows = Raw(All(std::min<int64_t>(kMost / times + 1, kMost)));
    for (std::ptrdiff_t x = 0; x < pixels; x += kLanes<D>) {
      const V offset = LeastOfEach(D(), lanes + x * kLanes<D>);
      hn::StoreU(offset, D(), least + x);
      const VU cost = Raw(hn::Xor(offset, All(kZero)));
      const VU hundreds = Hundreds(cost);
      const VU rest = hn::Sub(cost, hn::Mul(hundreds, Raw(All(100))));
      const VU part = hn::Add(hn::Mul(hundreds, percent), Hundreds(hn::Mul(rest, percent)));
      const VU whole =
          hn::Or(hn::Mul(cost, Raw(All(times))), hn::VecFromMask(DU(), hn::Ge(cost, overflows)));
      const VU limit = hn::SaturatedAdd(whole, hn::Add(part, Raw(All(1))));
      hn::Store(hn::Xor(Signed(limit), All(kZero)), D(), limits + x);
    }
  }

  template <class Merge>
  HWY_NOINLINE void Tally(int pixels, const Cost* HWY_RESTRICT costs,
                          const Cost* HWY_RESTRICT limits, Cost* HWY_RESTRICT tallies) const {
    const std::ptrdiff_t stride = stride_;
    ForEachPass<kLargestPass>(stride_ / kLanes<D>, [&](auto size, int first) SLOTBENCH_STEP {
      constexpr int kSize = size;  // gcc will not unroll a loop whose condition has a call.
      std::array<V, kSize> marks;
      HWY_UNROLL(8)
      for (int i = 0; i < kSize; ++i) {
        marks[i] = hn::Iota(D(), (1 << kCountShift) + (first + i) * kLanes<D>);
      }
      const auto walk = [&](auto resume) SLOTBENCH_STEP {
        for (std::ptrdiff_t x = 0; x < pixels; ++x) {
          const V limit = hn::Set(D(), limits[x]);
          const Cost* own = costs + x * stride + first * kLanes<D>;
          const auto group = [&](int start) SLOTBENCH_STEP {
            const auto contends = [&](int i) SLOTBENCH_STEP {
              return hn::Lt(hn::Load(D(), own + i * kLanes<D>), limit);
            };
            V tally = hn::IfThenElseZero(contends(start), marks[start]);
            const int end = std::min(start + kUnsaturated, int{kSize});
            HWY_UNROLL(4)
            for (int i = start + 1; i < end; ++i) {
              tally = Merge::Mark(tally, contends(i), marks[i]);
            }
            return tally;
          };
          V tally = group(0);
          if constexpr (kSize > kUnsaturated) tally = Merge()(tally, group(kUnsaturated));
          if constexpr (resume) tally = Merge()(tally, hn::Load(D(), tallies + x * kLanes<D>));
          hn::Store(tally, D(), tallies + x * kLanes<D>);
        }
      };
      if (first == 0) {
        walk(std::false_type());
      } else {
        walk(std::true_type());
      }
    });
  }

  // With over three contenders the mean is wrong, but no winner is unique.
  template <class Merge>
  HWY_NOINLINE void Locate(int pixels, const Cost* HWY_RESTRICT tallies, Cost* HWY_RESTRICT counts,
                           Cost* HWY_RESTRICT means) const {
    const V last = All(disparities_ - 1);
    for (std::ptrdiff_t x = 0; x < pixels; x += kLanes<D>) {
      const V tally = FoldLanes(D(), tallies + x * kLanes<D>, Merge());
      const V count = Signed(hn::ShiftRight<kCountShift>(Raw(tally)));
      const V sum = hn::And(tally, All((1 << kCountShift) - 1));
      const V third = hn::MulHigh(sum, All(kMost / 3 + 1));
      const V several = hn::IfThenElse(hn::Eq(count, All(2)), hn::ShiftRight<1>(sum), third);
      hn::Store(count, D(), counts + x);
      hn::Store(hn::Min(hn::IfThenElse(hn::Eq(count, All(1)), sum, several), last), D(), means + x);
    }
  }

  HWY_NOINLINE void Fetch(int pixels, const Cost* HWY_RESTRICT costs,
                          const Cost* HWY_RESTRICT means, Cost* HWY_RESTRICT around) const {
    const hn::FixedTag<Cost, 4> four;
    const std::ptrdiff_t stride = stride_;
    --costs;
    for (const Cost* end = means + pixels; means != end; means += 4, around += 16) {
      HWY_UNROLL(4)
      for (int i = 0; i < 4; ++i, costs += stride) {
        hn::StoreU(hn::LoadU(four, costs + static_cast<Unsigned>(means[i])), four, around + 4 * i);
      }
    }
  }

  // Sixteenths from the winner to the tip of the symmetric V through three costs: 128 times
  // |before - after| / (the higher - least), truncated, then a sixteenth of that rounded up. Three
  // steps of long division and a look at the remainder give the same.
  HWY_INLINE static V Fraction(V before, V least, V after) {
    const V higher = hn::Max(before, after);
    const VU divisor = Raw(hn::Sub(higher, least));
    VU remainder = Raw(hn::Sub(higher, hn::Min(before, after)));
    V quotient = hn::Zero(D());
    const auto count_if = [](hn::Mask<DU> mask, V count) SLOTBENCH_STEP {
      return hn::Sub(count, MinusOneIf(hn::RebindMask(D(), mask)));
    };
    HWY_UNROLL(3)
    for (int step = 0; step < 3; ++step) {
      const auto fits = hn::Ge(remainder, hn::Sub(divisor, remainder));
      remainder = hn::Sub(hn::Add(remainder, remainder), hn::IfThenElseZero(fits, divisor));
      quotient = count_if(fits, hn::Add(quotient, quotient));
    }
    const VU sixteenth = hn::ShiftRight<4>(hn::Sub(divisor, Raw(All(1))));
    const V up = count_if(hn::Gt(remainder, sixteenth), quotient);
    const V down = hn::Neg(count_if(hn::Eq(remainder, divisor), quotient));
    return hn::IfThenZeroElse(hn::Eq(higher, All(kNever)),
                              hn::IfThenElse(hn::Gt(before, after), up, down));
  }

  HWY_NOINLINE void Decide(int pixels, const Cost* HWY_RESTRICT least_costs,
                           Cost* HWY_RESTRICT disparity) const {
    const Winners self = *this;  // Stores through vectors may alias the members.
    const V never = All(kNever);
    const V last = All(self.disparities_ - 1);
    const V any = All(self.ratio_ > 0 ? 0 : -1);
    for (std::ptrdiff_t x = 0; x < pixels; x += kLanes<D>) {
      std::array<V, 4> near;
      hn::LoadInterleaved4(D(), self.around_ + 4 * x, near[0], near[1], near[2], near[3]);
      const V mean = hn::Load(D(), self.means_ + x);
      const V least = hn::LoadU(D(), least_costs + x);
      const auto next = hn::And(hn::Eq(near[2], least), hn::Lt(mean, last));
      const V winner = hn::Sub(mean, MinusOneIf(next));
      const V before = hn::IfThenElse(hn::Eq(winner, hn::Zero(D())), never,
                                      hn::IfThenElse(next, near[1], near[0]));
      const V after =
          hn::IfThenElse(hn::Eq(winner, last), never, hn::IfThenElse(next, near[3], near[2]));

      const V limit = hn::Load(D(), self.limits_ + x);
      const V others =
          hn::Add(hn::Add(hn::Load(D(), self.counts_ + x), All(-1)),
                  hn::Add(MinusOneIf(hn::Lt(before, limit)), MinusOneIf(hn::Lt(after, limit))));
      const auto unique = hn::And(hn::Eq(hn::AndNot(any, others), hn::Zero(D())),
                                  hn::Or(next, hn::Eq(near[1], least)));

      const V sixteenths = hn::Add(hn::ShiftLeft<4>(winner), Fraction(before, least, after));
      hn::StoreU(hn::Add(hn::IfThenElse(unique, sixteenths, All(-kDisparityScale)),
                         All(self.min_disparity_ * kDisparityScale)),
                 D(), disparity + x);
    }
  }

  int min_disparity_;
  int disparities_;
  int ratio_;
  int stride_;
  int batch_;
  Cost* costs_;
  Cost* lanes_;  // A vector for each pixel: its least costs, and then its tallies.
  Cost* more_lanes_;
  Cost* limits_;
  Cost* counts_;
  Cost* means_;
  Cost* around_;
};

}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
