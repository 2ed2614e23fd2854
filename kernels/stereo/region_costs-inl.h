// The costs of AdaptiveMatcher's regions, for a strip that is one batch of Winners wide.
// Disparities lie in the lanes, and each of three steps is a walk along the strip's row:
//
//   prefix(x + 1) = prefix(x) + the pixel's cost
//   edge(y + 1)   = edge(y) + prefix(x + right + 1) - prefix(x - left)     one subtraction a
//   segment cost          = edge(y + down + 1) - edge(y - up)                      and one a region
//
// The sums wrap around in 16 bits, which hold any region's cost.

#if defined(SLOTBENCH_KERNELS_STEREO_REGION_COSTS_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef SLOTBENCH_KERNELS_STEREO_REGION_COSTS_INL_H_
#undef SLOTBENCH_KERNELS_STEREO_REGION_COSTS_INL_H_
#else
#define SLOTBENCH_KERNELS_STEREO_REGION_COSTS_INL_H_
#endif

#include <slotbench/adaptive.h>

#include "kernels/simd/differences-inl.h"
#include "kernels/stereo/row_ring.h"
#include "kernels/stereo/winners-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {

// The most that one gradient of one pixel can cost, so that outliers do not decide a region.
inline constexpr int kTruncation = 10;
static_assert(2 * kTruncation * (2 * kMaxRegionArm + 1) * (2 * kMaxRegionArm + 1) < 0xFFFF);

class RegionCosts {
 public:
  RegionCosts(ScratchLayout& layout, const AdaptiveOptions& options, int reach)
      : winners_(layout, options.min_disparity, options.disparities, options.uniqueness_ratio),
        reach_(reach),
        prefixes_(layout.Take<int16_t>((pixels() + 2 * reach + 1) * kLargestPass * kStep)),
        edges_(layout, reach, pixels() * winners_.stride()) {}

  int pixels() const { return winners_.batch(); }

  void Start(int height) { edges_.Start({0, height}, 0); }

  // `left` and `right` are as for a ColumnCursor, from `reach` columns before the strip.
  void AddRow(int y, const uint16_t* left, const uint16_t* right, const Arms* arms,
              int count) const {
    ForEachPass<kLargestPass>(winners_.stride() / kStep, [&](auto size, int first) SLOTBENCH_STEP {
      SumPixels<size>(left, right + first * kStep, prefixes_, count + 2 * reach_);
      SumSegments<size>(prefixes_ + reach_ * size * kStep, arms, edges_.Edge(y) + PassStart(first),
                        edges_.Edge(y + 1) + PassStart(first), count);
    });
  }

  // For a row that has `reach` rows added below it, or all there are. Writes whole vectors.
  void Pick(int y, const Arms* arms, int count, int16_t* disparity, int16_t* least) const {
    const int16_t* const* edges = edges_.EdgesAround(y);
    ForEachPass<kLargestPass>(winners_.stride() / kStep, [&](auto size, int first) SLOTBENCH_STEP {
      SumRegions<size>(edges, arms, first, winners_.costs() + first * kStep,
                       winners_.LeastLanes(first), count);
      winners_.EndPass(first, 0, count);
    });
    winners_.Pick(count, disparity, least);
  }

 private:
  using D = Winners<int16_t>::D;
  using V = hn::Vec<D>;
  static constexpr int kStep = kLanes<D>;
  static constexpr int kLargestPass = 4;

  // Each pass has its part of an edge to itself.
  std::ptrdiff_t PassStart(int first_vector) const {
    return std::ptrdiff_t{first_vector} * kStep * pixels();
  }

  // A lane holds both gradients of a pixel.
  template <int kVectors>
  HWY_NOINLINE static void SumPixels(const uint16_t* HWY_RESTRICT left,
                                     const uint16_t* HWY_RESTRICT right,
                                     int16_t* HWY_RESTRICT prefixes, int columns) {
    std::array<V16, kVectors> sums;
    for (int i = 0; i < kVectors; ++i) {
      sums[i] = hn::Zero(D16());
      hn::Store(hn::Zero(D()), D(), prefixes + i * kStep);
    }
    HWY_UNROLL(1)
    for (std::ptrdiff_t x = 0; x < columns; ++x) {
      const V8 pixel = hn::BitCast(D8(), hn::Set(D16(), left[x]));
      InTurns<kVectors>(
          [&](int i) SLOTBENCH_STEP {
            return PairChange<7>::Distances(
                pixel, hn::BitCast(D8(), hn::LoadU(D16(), right - 1 - x + i * kStep)));
          },
          [](int, V8 distances)
              SLOTBENCH_STEP { return hn::Min(distances, hn::Set(D8(), kTruncation)); },
          [&](int i, V8 costs) SLOTBENCH_STEP { return sums[i] = AddPairs(D8(), sums[i], costs); },
          [&](int i, V16 sum) SLOTBENCH_STEP {
            hn::Store(hn::BitCast(D(), sum), D(), prefixes + ((x + 1) * kVectors + i) * kStep);
          });
    }
  }

  template <int kVectors>
  HWY_NOINLINE static void SumSegments(const int16_t* HWY_RESTRICT prefixes,
                                       const Arms* HWY_RESTRICT arms,
                                       const int16_t* HWY_RESTRICT above,
                                       int16_t* HWY_RESTRICT below, int count) {
    constexpr int kLanesPerPixel = kVectors * kStep;
    HWY_UNROLL(1)
    for (std::ptrdiff_t x = 0; x < count; ++x) {
      const int16_t* start = prefixes + (x - arms[x].left) * kLanesPerPixel;
      const int16_t* end = prefixes + (x + arms[x].right + 1) * kLanesPerPixel;
      HWY_UNROLL(8)
      for (int lane = 0; lane < kLanesPerPixel; lane += kStep) {
        const V segment = hn::Sub(hn::Load(D(), end + lane), hn::Load(D(), start + lane));
        const std::ptrdiff_t at = x * kLanesPerPixel + lane;
        hn::Store(hn::Add(hn::Load(D(), above + at), segment), D(), below + at);
      }
    }
  }

  template <int kVectors>
  HWY_NOINLINE void SumRegions(const int16_t* const* HWY_RESTRICT edges,
                               const Arms* HWY_RESTRICT arms, int first_vector,
                               int16_t* HWY_RESTRICT costs, int16_t* HWY_RESTRICT least_lanes,
                               int count) const {
    const std::ptrdiff_t start = PassStart(first_vector);
    const std::ptrdiff_t stride = winners_.stride();
    const V zero = hn::Set(D(), Winners<int16_t>::kZero);
    const V floor = winners_.Floor((first_vector + kVectors - 1) * kStep);
    HWY_UNROLL(1)
    for (std::ptrdiff_t x = 0; x < count; ++x) {
      const int16_t* top = edges[-arms[x].up] + start + x * kVectors * kStep;
      const int16_t* bottom = edges[arms[x].down + 1] + start + x * kVectors * kStep;
      V least = floor;
      InTurns<kVectors>(
          [&](int i) SLOTBENCH_STEP {
            return hn::Sub(hn::Load(D(), bottom + i * kStep), hn::Load(D(), top + i * kStep));
          },
          [&](int i, V sum) SLOTBENCH_STEP {
            return i == kVectors - 1 ? hn::Max(hn::Xor(sum, zero), floor) : hn::Xor(sum, zero);
          },
          [&](int i, V cost) SLOTBENCH_STEP {
            hn::Store(cost, D(), costs + x * stride + i * kStep);
            least = i == 0 ? cost : hn::Min(least, cost);
          });
      hn::Store(least, D(), least_lanes + x * kStep);
    }
  }

  Winners<int16_t> winners_;
  int reach_;
  int16_t* prefixes_;
  RowRing<int16_t> edges_;
};

}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
