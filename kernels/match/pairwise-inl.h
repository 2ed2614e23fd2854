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

#include "kernels/simd/accumulators-inl.h"
#include "kernels/simd/bit_planes-inl.h"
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
HWY_INLINE int SumOfBytes(D d, hn::Vec<D> bytes) {
  AbsDiffSum<D> sum;
  sum.Add(bytes, hn::Zero(d));
  return static_cast<int>(sum.Total());
}

inline constexpr int kRoundBytes = 16 * kLanes<D8>;

// Over whole rounds. Carry-save adders leave one vector in sixteen to be counted.
HWY_INLINE int DistanceOfRounds(const uint8_t* a, const uint8_t* b, int rounds) {
  const auto ones = [](V32 bits)
                        SLOTBENCH_STEP { return hn::PopulationCount(hn::BitCast(D8(), bits)); };
  std::array<V32, 4> digits{hn::Zero(D32()), hn::Zero(D32()), hn::Zero(D32()), hn::Zero(D32())};
  V16 sixteens = hn::Zero(D16());
  HWY_UNROLL(1)
  for (; rounds > 0; --rounds, a += kRoundBytes, b += kRoundBytes) {
    const V32 carry = CountPlanes<16>(digits.data(), [&](int i) SLOTBENCH_STEP {
      return hn::BitCast(
          D32(), hn::Xor(hn::LoadU(D8(), a + i * kLanes<D8>), hn::LoadU(D8(), b + i * kLanes<D8>)));
    });
    sixteens = AddPairs(D8(), sixteens, ones(carry));
  }
  V8 rest = ones(digits[3]);
  for (int i = 2; i >= 0; --i) rest = hn::Add(hn::Add(rest, rest), ones(digits[i]));
  return static_cast<int>(16 * hn::ReduceSum(D32(), hn::SumsOf2(sixteens))) +
         SumOfBytes(D8(), rest);
}

// Over the bytes from `first` on, which are no more than a round.
template <class D>
class DistanceOfRest {
 public:
  HWY_INLINE DistanceOfRest(int first, int bytes)
      : first_(first),
        last_(bytes - kLanes<D>),
        new_lanes_(hn::VecFromMask(D(), hn::Not(hn::FirstN(D(), -bytes & (kLanes<D> - 1))))) {}

  HWY_INLINE int operator()(const uint8_t* a, const uint8_t* b) const {
    const auto differing = [&](std::ptrdiff_t x) SLOTBENCH_STEP {
      return hn::Xor(hn::LoadU(D(), a + x), hn::LoadU(D(), b + x));
    };
    // The last vector ends with the descriptor, so it may overlap the one before.
    auto counts = hn::PopulationCount(hn::And(differing(last_), new_lanes_));
    HWY_UNROLL(1)
    for (std::ptrdiff_t x = first_; x < last_; x += kLanes<D>) {
      counts = hn::Add(counts, hn::PopulationCount(differing(x)));
    }
    return SumOfBytes(D(), counts);
  }

 private:
  std::ptrdiff_t first_;
  std::ptrdiff_t last_;
  hn::Vec<D> new_lanes_;
};

template <class Distance>
HWY_NOINLINE void OfferAll(DescriptorRows query, DescriptorRows train, const Distance& distance,
                           NearestTwo* nearest) {
  const int together = std::max(kWorkingSetBytes / 4 / train.width, 1);
  for (int first = 0, end = 0; first < train.height; first = end) {
    end = first + std::min(together, train.height - first);
    for (int q = 0; q < query.height; ++q) {
      NearestTwo best = nearest[q];
      for (int t = first; t < end; ++t) Offer({t, distance(query.Row(q), train.Row(t))}, best);
      nearest[q] = best;
    }
  }
}

// Offers every train descriptor to each element of `nearest`.
inline void SearchPairwise(DescriptorRows query, DescriptorRows train, NearestTwo* nearest) {
  using Row = const uint8_t*;
  const int bytes = train.width;
  if (const int rounds = (bytes - 1) / kRoundBytes; rounds > 0) {
    const DistanceOfRest<D8> rest(rounds * kRoundBytes, bytes);
    OfferAll(
        query, train,
        [=](Row a, Row b) SLOTBENCH_STEP { return DistanceOfRounds(a, b, rounds) + rest(a, b); },
        nearest);
  } else if (bytes >= 8) {
    WithVectorsUpTo<8>(D8(), bytes, [&](auto d) HWY_ATTR {
      OfferAll(query, train, DistanceOfRest<decltype(d)>(0, bytes), nearest);
    });
  } else {
    const auto distance = [bytes](Row a, Row b) SLOTBENCH_STEP {
      const hn::FixedTag<uint8_t, 8> d;
      return SumOfBytes(
          d, hn::PopulationCount(hn::Xor(hn::LoadN(d, a, bytes), hn::LoadN(d, b, bytes))));
    };
    OfferAll(query, train, distance, nearest);
  }
}

}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
