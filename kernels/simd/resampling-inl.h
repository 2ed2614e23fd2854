// The resamplers' steps, in each target's spelling.

#if defined(SLOTBENCH_KERNELS_SIMD_RESAMPLING_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef SLOTBENCH_KERNELS_SIMD_RESAMPLING_INL_H_
#undef SLOTBENCH_KERNELS_SIMD_RESAMPLING_INL_H_
#else
#define SLOTBENCH_KERNELS_SIMD_RESAMPLING_INL_H_
#endif

#include "kernels/simd/idioms-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {

// value / kDivisor rounded to nearest, ties up. Exact for values up to 255 * kDivisor when that is
// 4 or 9.
template <int kDivisor, class V>
HWY_INLINE V DivideRounding(V value) {
  const hn::DFromV<V> d;
  const hn::RebindToSigned<decltype(d)> di;
  constexpr int16_t kReciprocal = (32768 + kDivisor / 2) / kDivisor;
  return hn::BitCast(d, hn::MulFixedPoint15(hn::BitCast(di, value), hn::Set(di, kReciprocal)));
}

// Two vectors of bytes, with neighbouring pairs kept together but in whichever order is cheapest.
template <class D>
HWY_INLINE std::array<hn::Vec<D>, 2> LoadPairs(D d, const uint8_t* from) {
#if HWY_TARGET_IS_NEON
  // One instruction. vld1q_u8_x2 would do too, but clang gives it an alignment that may not hold.
  if constexpr (kLanes<D> == 16) {
    const uint16x8x2_t pairs = vld2q_u16(reinterpret_cast<const uint16_t*>(from));
    return {hn::BitCast(d, Words<D>(pairs.val[0])), hn::BitCast(d, Words<D>(pairs.val[1]))};
  }
#endif
  return {hn::LoadU(d, from), hn::LoadU(d, from + kLanes<D>)};
}

// Stores (sum + 2) / 4 for each pair of LoadPairs, back in sequence.
template <class D>
HWY_INLINE void StoreQuarters(Words<D> first, Words<D> second, D d, uint8_t* to) {
#if HWY_TARGET_IS_NEON
  if constexpr (kLanes<D> == 16) {
    vst2_u8(to, (uint8x8x2_t{{vrshrn_n_u16(first.raw, 2), vrshrn_n_u16(second.raw, 2)}}));
    return;
  }
#endif
  const hn::Repartition<int16_t, D> di;
  hn::StoreU(hn::OrderedDemote2To(d, hn::BitCast(di, DivideRounding<4>(first)),
                                  hn::BitCast(di, DivideRounding<4>(second))),
             d, to);
}

// Turns each triple of bytes (a, b, c) into kScale times 2a + b and 2c + b. The sums lie in two
// vectors, in whichever order is cheapest; Narrow puts them back in sequence.
template <class D>
class TripleSums {
 public:
  using Sums = std::array<Words<D>, 2>;

#if HWY_TARGET_IS_NEON
  // The structure load sorts the bytes: one vector gets every 2a + b, the other every 2c + b.
  template <int kScale>
  HWY_INLINE Sums Load(const uint8_t* from) const {
    const hn::Half<D> half;
    const hn::Repartition<uint16_t, D> d16;
    hn::Vec<decltype(half)> a;
    hn::Vec<decltype(half)> b;
    hn::Vec<decltype(half)> c;
    hn::LoadInterleaved3(half, from, a, b, c);
    const auto middle = hn::ShiftLeft<kScale - 1>(hn::PromoteTo(d16, b));
    return {hn::Add(hn::ShiftLeft<kScale>(hn::PromoteTo(d16, a)), middle),
            hn::Add(hn::ShiftLeft<kScale>(hn::PromoteTo(d16, c)), middle)};
  }

  HWY_INLINE static hn::Vec<D> Narrow(Words<D> first, Words<D> second) {
    if constexpr (kLanes<D> == 16) {
      return hn::BitCast(D(), Words<D>(vsliq_n_u16(first.raw, second.raw, 8)));
    }
    return hn::BitCast(D(), hn::Or(first, hn::ShiftLeft<8>(second)));
  }
#else
  // The second load ends with the last triple, so its own bytes begin a quarter of the way in.
  HWY_INLINE TripleSums()
      : first_(hn::LoadU(D(), kOrder<0>.data())),
        second_(hn::LoadU(D(), kOrder<kSpan / 4>.data())) {}

  // Each vector permutes its half of the bytes to (a, b, c, b), so that neighbours pair up.
  template <int kScale>
  HWY_INLINE Sums Load(const uint8_t* from) const {
    return {WeighPairs<2 * kScale, kScale>(D(), Spread(from, first_)),
            WeighPairs<2 * kScale, kScale>(D(), Spread(from + kSpan / 2, second_))};
  }

  HWY_INLINE static hn::Vec<D> Narrow(Words<D> first, Words<D> second) {
    const hn::Repartition<int16_t, D> di;
    if constexpr (kByBlock) {
      return hn::ReorderDemote2To(D(), hn::BitCast(di, first), hn::BitCast(di, second));
    }
    return hn::OrderedDemote2To(D(), hn::BitCast(di, first), hn::BitCast(di, second));
  }

 private:
  // x86 before AVX-512 VBMI permutes bytes only within 16-byte blocks, so each is loaded by itself.
  static constexpr bool kByBlock = SLOTBENCH_X86 && HWY_TARGET > HWY_AVX3_DL;
  static constexpr int kSpan = kByBlock ? HWY_MIN(kLanes<D>, 16) : kLanes<D>;

  template <int kSkip>
  static constexpr auto kOrder = [] {
    constexpr std::array kWithinTriple{0, 1, 2, 1};
    std::array<uint8_t, kLanes<D> > order{};
    for (int i = 0; i < kLanes<D>; ++i) {
      order[i] = static_cast<uint8_t>(kSkip + i % kSpan / 4 * 3 + kWithinTriple[i % 4]);
    }
    return order;
  }();

  template <class Part>
  HWY_INLINE static hn::Vec<Part> LoadSpans(Part part, const uint8_t* from) {
    if constexpr (kLanes<Part> == kSpan) {
      return hn::LoadU(part, from);
    } else {
      const hn::Half<Part> half;
      return hn::Combine(part, LoadSpans(half, from + kLanes<Part> / 4 * 3), LoadSpans(half, from));
    }
  }

  HWY_INLINE static hn::Vec<D> Spread(const uint8_t* from, hn::Vec<D> order) {
    if constexpr (kByBlock) return hn::TableLookupBytes(LoadSpans(D(), from), order);
    return hn::TableLookupLanes(LoadSpans(D(), from), hn::IndicesFromVec(D(), order));
  }

  hn::Vec<D> first_;
  hn::Vec<D> second_;
#endif
};

}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
