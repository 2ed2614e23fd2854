// The two nearest neighbours, a pair at a time and with a descriptor's bytes in the lanes. It needs
// no preparation, so it is the quicker way when either set is small.

#if defined(SLOTBENCH_KERNELS_MATCH_PAIRWISE_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef SLOTBENCH_KERNELS_MATCH_PAIRWISE_INL_H_
#undef SLOTBENCH_KERNELS_MATCH_PAIRWISE_INL_H_
#else
#define SLOTBENCH_KERNELS_MATCH_PAIRWISE_INL_H_
#endif

#include <slotbench/match.h>

#include <algorithm>

#include "kernels/simd/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {

// Takes a neighbour that comes after those in `best`.
HWY_INLINE void Offer(Neighbour neighbour, NearestTwo& best) {
  const auto beats = [&](Neighbour other) {
    return static_cast<uint32_t>(neighbour.distance) < static_cast<uint32_t>(other.distance);
  };
  if (beats(best.first)) {
    best = {neighbour, best.first};
  } else if (beats(best.second)) {
    best.second = neighbour;
  }
}

template <class D>
class HammingDistance {
 public:
  HWY_INLINE explicit HammingDistance(int bytes)
      : last_(bytes - kLanes<D>),
        bytes_(bytes),
        new_lanes_(hn::VecFromMask(D(), hn::Not(hn::FirstN(D(), -bytes & (kLanes<D> - 1))))) {}

  HWY_INLINE int operator()(const uint8_t* a, const uint8_t* b) const {
    const D d;
    if (last_ < 0) {
      return Total(hn::PopulationCount(hn::Xor(hn::LoadN(d, a, bytes_), hn::LoadN(d, b, bytes_))));
    }
    const auto differing = [&](std::ptrdiff_t x) SLOTBENCH_STEP {
      return hn::Xor(hn::LoadU(d, a + x), hn::LoadU(d, b + x));
    };
    // The last vector ends with the descriptor, so it may overlap the one before.
    auto counts = hn::PopulationCount(hn::And(differing(last_), new_lanes_));
    int distance = 0;
    for (std::ptrdiff_t x = 0;; counts = hn::Zero(d)) {
      const std::ptrdiff_t end = std::min<std::ptrdiff_t>(x + kRun * kLanes<D>, last_);
      HWY_UNROLL(1)
      for (; x < end; x += kLanes<D>) counts = hn::Add(counts, hn::PopulationCount(differing(x)));
      distance += Total(counts);
      if (x >= last_) return distance;
    }
  }

 private:
  static constexpr int kRun = 255 / 8 - 1;  // Vectors whose counts a byte holds, with the last's.

  HWY_INLINE static int Total(hn::Vec<D> counts) {
    AbsDiffSum<D> sum;
    sum.Add(counts, hn::Zero(D()));
    return static_cast<int>(sum.Total());
  }

  std::ptrdiff_t last_;
  size_t bytes_;
  hn::Vec<D> new_lanes_;
};

// Offers every train descriptor to each element of `nearest`.
inline void SearchPairwise(DescriptorRows query, DescriptorRows train, NearestTwo* nearest) {
  const int together = std::max(kWorkingSetBytes / 4 / train.width, 1);
  WithVectorsUpTo<8>(D8(), train.width, [&](auto d) HWY_ATTR {
    const HammingDistance<decltype(d)> distance(train.width);
    for (int first = 0, end = 0; first < train.height; first = end) {
      end = first + std::min(together, train.height - first);
      for (int q = 0; q < query.height; ++q) {
        NearestTwo best = nearest[q];
        for (int t = first; t < end; ++t) Offer({t, distance(query.Row(q), train.Row(t))}, best);
        nearest[q] = best;
      }
    }
  });
}

}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
