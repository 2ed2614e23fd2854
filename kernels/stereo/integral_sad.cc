// Any rectangle's cost from four corners of the integral of |L - R|. Disparities lie in the lanes,
// a few vectors of them at a time, and only those rows of a strip's integral are kept that a window
// can still reach. The integral wraps around; a cost, under 2^24, does not.

#include <slotbench/adaptive.h>

#include "kernels/stereo/arms.h"
#include "kernels/stereo/limits.h"
#include "kernels/stereo/row_ring.h"
#include "kernels/validate.h"
#include "kernels/workers.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/stereo/integral_sad.cc"
#include <hwy/foreach_target.h>

#include "kernels/simd/fold-inl.h"
#include "kernels/stereo/columns-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {
namespace {

// Vectors of disparities in a pass. With long arms the rows that are kept outgrow even a large
// cache, and half as many fit.
constexpr int kIntegralPass = 4;
constexpr int kLongArm = 64;

constexpr int PassVectors(int reach) {
  return reach < kLongArm || !kHasLargeCache ? kIntegralPass : kIntegralPass / 2;
}

struct IntegralJob {
  ImageView<const uint8_t> left;
  ImageView<const uint8_t> right;
  ImageView<const Arms> windows;
  ImageView<uint16_t> disparity;
  int disparities;
  int reach;
};

// below[x + 1] = above[x + 1] + the row's differences up to and including column x.
template <int kVectors>
HWY_NOINLINE void Integrate(const uint32_t* HWY_RESTRICT left, const uint32_t* HWY_RESTRICT right,
                            const uint32_t* HWY_RESTRICT above, uint32_t* HWY_RESTRICT below,
                            int columns) {
  const hn::RebindToSigned<D32> di;
  std::array<V32, kVectors> sums;
  for (int i = 0; i < kVectors; ++i)
    hn::Store(sums[i] = hn::Zero(D32()), D32(), below + i * kLanes<D32>);
  HWY_UNROLL(1)
  for (std::ptrdiff_t x = 0; x < columns; ++x) {
    const V32 pixel = hn::Set(D32(), left[x]);
    const std::ptrdiff_t at = (x + 1) * kVectors * kLanes<D32>;
    InTurns<kVectors>(
        [&](int i) SLOTBENCH_STEP {
          const V32 candidates = hn::LoadU(D32(), right - 1 - x + i * kLanes<D32>);
          return hn::BitCast(D32(), hn::Abs(hn::BitCast(di, hn::Sub(pixel, candidates))));
        },
        [&](int i, V32 difference)
            SLOTBENCH_STEP { return sums[i] = hn::Add(sums[i], difference); },
        [&](int i, V32 sum)
            SLOTBENCH_STEP { return hn::Add(hn::Load(D32(), above + at + i * kLanes<D32>), sum); },
        [&](int i, V32 sum)
            SLOTBENCH_STEP { hn::Store(sum, D32(), below + at + i * kLanes<D32>); });
  }
}

// Leaves a vector of keys for each pixel: the cost, above 255 less the disparity within the pass.
// `edges` are the integral's rows from the pixels' upper edge on, at their left edges.
template <int kVectors>
HWY_NOINLINE void LookUp(const uint32_t* const* HWY_RESTRICT edges,
                         const Arms* HWY_RESTRICT windows, int count, int disparities,
                         uint32_t* HWY_RESTRICT keys) {
  std::array<V32, kVectors> indices;
  for (int i = 0; i < kVectors; ++i) {
    const V32 index = hn::Iota(D32(), i * kLanes<D32>);
    const auto beyond = hn::Ge(index, hn::Set(D32(), static_cast<uint32_t>(disparities)));
    indices[i] = hn::Or(hn::Sub(hn::Set(D32(), 255), index), hn::VecFromMask(D32(), beyond));
  }
  HWY_UNROLL(1)
  for (std::ptrdiff_t x = 0; x < count; ++x) {
    const Arms arms = windows[x];
    const uint32_t* top = edges[-arms.up];
    const uint32_t* bottom = edges[arms.down + 1];
    const std::ptrdiff_t left = (x - arms.left) * kVectors * kLanes<D32>;
    const std::ptrdiff_t right = (x + arms.right + 1) * kVectors * kLanes<D32>;
    V32 least = indices[0];
    HWY_UNROLL(8)
    for (int i = 0; i < kVectors; ++i) {
      const auto span = [&](const uint32_t* row) SLOTBENCH_STEP {
        return hn::Sub(hn::Load(D32(), row + right + i * kLanes<D32>),
                       hn::Load(D32(), row + left + i * kLanes<D32>));
      };
      const V32 key = hn::Or(hn::ShiftLeft<8>(hn::Sub(span(bottom), span(top))), indices[i]);
      least = i == 0 ? key : hn::Min(least, key);
    }
    hn::Store(least, D32(), keys + x * kLanes<D32>);
  }
}

// A later pass takes a pixel at no more cost than the best so far.
HWY_NOINLINE void KeepWinners(const uint32_t* HWY_RESTRICT keys, int count, int first_disparity,
                              uint32_t* HWY_RESTRICT best_keys, uint32_t* HWY_RESTRICT winners) {
  const V32 index_bits = hn::Set(D32(), 255);
  const V32 last = hn::Set(D32(), static_cast<uint32_t>(first_disparity + 255));
  for (std::ptrdiff_t x = 0; x < count; x += kLanes<D32>) {
    const V32 key = LeastOfEach(D32(), keys + x * kLanes<D32>);
    const V32 earlier = hn::Load(D32(), best_keys + x);
    hn::Store(hn::Min(hn::Or(key, index_bits), earlier), D32(), best_keys + x);
    hn::Store(hn::IfThenElse(hn::Le(key, earlier), hn::Sub(last, hn::And(key, index_bits)),
                             hn::Load(D32(), winners + x)),
              D32(), winners + x);
  }
}

class IntegralStrips {
 public:
  IntegralStrips(ScratchLayout& layout, const IntegralJob& job)
      : job_(job),
        // Strips overlap by two arms, so longer arms get wider strips.
        pixels_(RoundUp(std::min(std::max(96, 4 * job.reach), job.left.width), kLanes<D32>)),
        left_(layout.Take<uint32_t>(pixels_ + 2 * job.reach)),
        right_(layout.Take<uint32_t>(pixels_ + 2 * job.reach + kIntegralPass * kLanes<D32>)),
        integral_(layout, job.reach,
                  (pixels_ + 2 * job.reach + 1) * PassVectors(job.reach) * kLanes<D32>),
        keys_(layout.Take<uint32_t>(int64_t{pixels_} * kLanes<D32>)),
        best_keys_(layout.Take<uint32_t>(int64_t{pixels_} * job.left.height)),
        winners_(layout.Take<uint32_t>(int64_t{pixels_} * job.left.height)) {}

  HWY_NOINLINE void Run(Span xs) {
    for (int x = xs.first; x < xs.end; x += pixels_) {
      const int count = std::min(pixels_, xs.end - x);
      std::fill_n(best_keys_, RowStart(job_.left.height), ~uint32_t{0});
      const int vectors = DivideRoundingUp(job_.disparities, kLanes<D32>);
      const auto pass = [&](auto size, int first)
                            HWY_ATTR { MatchPass<size>(x, count, first * kLanes<D32>); };
      if (PassVectors(job_.reach) == kIntegralPass) {
        ForEachPass<kIntegralPass>(vectors, pass);
      } else {
        ForEachPass<kIntegralPass / 2>(vectors, pass);
      }
      for (int y = 0; y < job_.left.height; ++y) {
        const hn::Rebind<uint16_t, D32> narrow;
        for (int i = 0; i < count; i += kLanes<D32>) {
          StoreUpTo(hn::TruncateTo(narrow, hn::Load(D32(), winners_ + RowStart(y) + i)), narrow,
                    &job_.disparity.At(x + i, y), count - i);
        }
      }
    }
  }

 private:
  std::ptrdiff_t RowStart(int y) const { return std::ptrdiff_t{y} * pixels_; }

  template <int kVectors>
  void MatchPass(int x, int count, int first_disparity) {
    const int reach = job_.reach;
    const MatchRows<uint32_t> rows{left_, right_, count + 2 * reach, kVectors * kLanes<D32>};
    integral_.Start({-reach, job_.left.height + reach}, reach * kVectors * kLanes<D32>);
    for (int y = -reach; y < job_.left.height + reach; ++y) {
      rows.Fill(ClampedRow(job_.left, job_.right, y), {}, job_.left.width, x - reach,
                first_disparity);
      Integrate<kVectors>(rows.left, rows.RightFor(0), integral_.Edge(y), integral_.Edge(y + 1),
                          rows.columns);
      const int done = y - reach;
      if (done < 0) continue;
      LookUp<kVectors>(integral_.EdgesAround(done), &job_.windows.At(x, done), count,
                       job_.disparities - first_disparity, keys_);
      KeepWinners(keys_, count, first_disparity, best_keys_ + RowStart(done),
                  winners_ + RowStart(done));
    }
  }

  const IntegralJob& job_;
  int pixels_;
  uint32_t* left_;
  uint32_t* right_;
  RowRing<uint32_t> integral_;
  uint32_t* keys_;
  uint32_t* best_keys_;
  uint32_t* winners_;
};

Status MatchRectangles(ImageView<const uint8_t> left, ImageView<const uint8_t> right,
                       ImageView<const Arms> windows, ImageView<uint16_t> disparity,
                       int disparities, int reach, const Parallel& parallel, Scratch& scratch) {
  return RunWorkers<IntegralStrips>(
      parallel, {0, left.width}, TaskCount(parallel, left.width / (reach + kLanes<D32>)), scratch,
      IntegralJob{left, right, windows, disparity, disparities, reach});
}

}  // namespace
}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace slotbench {

HWY_EXPORT(MatchRectangles);

Status IntegralMatcher::Compute(ImageView<const uint8_t> left, ImageView<const uint8_t> right,
                                ImageView<const Arms> windows, ImageView<uint16_t> disparity) {
  const Status status = FirstError(
      {ValidateSearch(options_.disparities), ValidateFrames(left, right, windows, disparity)});
  if (!status.ok() || left.empty()) return status;
  const int reach = LongestArm(windows);
  if (reach > kMaxRectangleArm) return Status::Error("a window's arm is over 127 long");
  return HWY_DYNAMIC_DISPATCH(MatchRectangles)(left, right, windows, disparity,
                                               options_.disparities, reach, parallel_, scratch_);
}

}  // namespace slotbench
#endif
