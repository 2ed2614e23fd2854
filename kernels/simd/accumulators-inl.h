// Running sums, in each target's spelling.

#if defined(SLOTBENCH_KERNELS_SIMD_ACCUMULATORS_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef SLOTBENCH_KERNELS_SIMD_ACCUMULATORS_INL_H_
#undef SLOTBENCH_KERNELS_SIMD_ACCUMULATORS_INL_H_
#else
#define SLOTBENCH_KERNELS_SIMD_ACCUMULATORS_INL_H_
#endif

#include "kernels/simd/idioms-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {

// A running sum of |a - b| over bytes. It holds kCapacity calls of Add.
template <class D>
class AbsDiffSum {
 public:
  HWY_INLINE AbsDiffSum() : sums_(hn::Zero(Wide())) {}

#if SLOTBENCH_X86
  static constexpr int kCapacity = 1 << 24;

  HWY_INLINE void Add(hn::Vec<D> a, hn::Vec<D> b) {
    sums_ = hn::Add(sums_, hn::SumsOf8AbsDiff(a, b));
  }
  HWY_INLINE uint64_t Total() const { return hn::ReduceSum(Wide(), sums_); }

 private:
  using Wide = hn::Repartition<uint64_t, D>;
#else
  static constexpr int kCapacity = 65535 / (2 * 255);

  HWY_INLINE void Add(hn::Vec<D> a, hn::Vec<D> b) {
    sums_ = AddPairs(D(), sums_, hn::AbsDiff(a, b));
  }
  HWY_INLINE uint64_t Total() const {
    return hn::ReduceSum(hn::Repartition<uint32_t, D>(), hn::SumsOf2(sums_));
  }

 private:
  using Wide = hn::Repartition<uint16_t, D>;
#endif
  hn::Vec<Wide> sums_;
};

// A 32-bit value for each lane of a V16, in an order that is the same for every WideningMulAdd.
using WideLanes = std::array<V32, 2>;

// sums += values * weights, for signed 16-bit values and weights.
class WideningMulAdd {
 public:
#if SLOTBENCH_X86
  // The pairwise multiply-add takes one lane of a pair if the weight of the other is zero.
  HWY_INLINE explicit WideningMulAdd(V16 weights)
      : first_(hn::And(hn::BitCast(D32(), weights), hn::Set(D32(), 0x0000FFFF))),
        second_(hn::And(hn::BitCast(D32(), weights), hn::Set(D32(), 0xFFFF0000))) {}

  HWY_INLINE void operator()(V16 values, WideLanes& sums) const {
    sums[0] = hn::Add(sums[0], Product(values, first_));
    sums[1] = hn::Add(sums[1], Product(values, second_));
  }

 private:
  HWY_INLINE static V32 Product(V16 values, V32 weights) {
    const hn::RebindToSigned<D16> di16;
    return hn::BitCast(D32(),
                       hn::WidenMulPairwiseAdd(hn::RebindToSigned<D32>(), hn::BitCast(di16, values),
                                               hn::BitCast(di16, weights)));
  }

  V32 first_;
  V32 second_;
#else
  HWY_INLINE explicit WideningMulAdd(V16 weights) : weights_(weights) {}

  HWY_INLINE void operator()(V16 values, WideLanes& sums) const {
#if HWY_TARGET_IS_NEON
    const int16x8_t a = vreinterpretq_s16_u16(values.raw);
    const int16x8_t b = vreinterpretq_s16_u16(weights_.raw);
    const auto add = [](V32 sum, int16x4_t x, int16x4_t y) HWY_ATTR {
      return V32(vreinterpretq_u32_s32(vmlal_s16(vreinterpretq_s32_u32(sum.raw), x, y)));
    };
    sums[0] = add(sums[0], vget_low_s16(a), vget_low_s16(b));
    sums[1] = add(sums[1], vget_high_s16(a), vget_high_s16(b));
#else
    const WideLanes wide_values = Widen(values);
    const WideLanes wide_weights = Widen(weights_);
    sums[0] = hn::MulAdd(wide_values[0], wide_weights[0], sums[0]);
    sums[1] = hn::MulAdd(wide_values[1], wide_weights[1], sums[1]);
#endif
  }

 private:
  HWY_INLINE static WideLanes Widen(V16 lanes) {
    const hn::RebindToSigned<D32> di32;
    const auto values = hn::BitCast(hn::RebindToSigned<D16>(), lanes);
    return {hn::BitCast(D32(), hn::PromoteLowerTo(di32, values)),
            hn::BitCast(D32(), hn::PromoteUpperTo(di32, values))};
  }

  V16 weights_;
#endif
};

// A sum that wraps around in its own lanes.
template <class D>
class PlainSum {
 public:
  HWY_INLINE PlainSum() : sum_(hn::Zero(D())) {}

  HWY_INLINE void Add(hn::Vec<D> values) { sum_ = hn::Add(sum_, values); }
  HWY_INLINE hn::Vec<D> Read() const { return sum_; }

 private:
  hn::Vec<D> sum_;
};

// A sum of signed 16-bit lanes with 8 guard bits, which reads back saturated. The VLIW has it in
// hardware.
class GuardedSum {
 public:
#ifdef HWY_HAVE_GUARDED_ACCUMULATOR
  HWY_INLINE GuardedSum() : sum_(hn::ZeroAccumulator()) {}

  HWY_INLINE void Add(V16 values) { sum_ = hn::Accumulate(sum_, values); }
  HWY_INLINE V16 Read() const { return hn::ReadSaturated(D16(), sum_); }

 private:
  hn::GuardedAccumulator sum_;
#else
  HWY_INLINE GuardedSum() : low_(hn::Zero(Wide())), high_(hn::Zero(Wide())) {}

  HWY_INLINE void Add(V16 values) {
    // Doubling each lane and shifting it down extends its sign, in the order that packing undoes.
    const hn::RebindToSigned<D16> di16;
    const auto lanes = hn::BitCast(di16, values);
    if constexpr (SLOTBENCH_X86) {
      low_ = hn::Add(low_, hn::ShiftRight<16>(hn::ZipLower(Wide(), lanes, lanes)));
      high_ = hn::Add(high_, hn::ShiftRight<16>(hn::ZipUpper(Wide(), lanes, lanes)));
    } else {
      low_ = hn::Add(low_, hn::PromoteLowerTo(Wide(), lanes));
      high_ = hn::Add(high_, hn::PromoteUpperTo(Wide(), lanes));
    }
  }

  HWY_INLINE V16 Read() const {
    if constexpr (SLOTBENCH_X86) return hn::ReorderDemote2To(D16(), low_, high_);
    return hn::OrderedDemote2To(D16(), low_, high_);
  }

 private:
  using Wide = hn::RebindToSigned<D32>;
  hn::Vec<Wide> low_;
  hn::Vec<Wide> high_;
#endif
};

// Whether a GuardedSum costs no more than a PlainSum.
#ifdef HWY_HAVE_GUARDED_ACCUMULATOR
inline constexpr bool kGuardBitsAreFree = true;
#else
inline constexpr bool kGuardBitsAreFree = false;
#endif

// Collects the outcomes of up to 32 signed comparisons in each lane, the latest in the lowest bit.
class ComparisonBits {
 public:
  HWY_INLINE ComparisonBits() : bits_(hn::Zero(D32())) {}

  HWY_INLINE void PushGreater(V32 a, V32 b) {
    const hn::RebindToSigned<D32> di;
#if HWY_TARGET_IS_NEON
    const auto greater = hn::Gt(hn::BitCast(di, a), hn::BitCast(di, b));
    bits_ = V32(vsliq_n_u32(hn::BitCast(D32(), hn::VecFromMask(di, greater)).raw, bits_.raw, 1));
#else
    const auto greater = hn::RebindMask(D32(), hn::Gt(hn::BitCast(di, a), hn::BitCast(di, b)));
    const V32 shifted = hn::Add(bits_, bits_);
    bits_ = HWY_NATIVE_MASK ? hn::MaskedAddOr(shifted, greater, shifted, hn::Set(D32(), 1))
                            : hn::Sub(shifted, hn::VecFromMask(D32(), greater));
#endif
    Settle(bits_);
  }

  HWY_INLINE V32 bits() const { return bits_; }

 private:
  V32 bits_;
};

}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
