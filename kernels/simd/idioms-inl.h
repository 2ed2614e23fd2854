// Small steps that the targets spell differently, each with all its spellings. Only this folder
// asks which target it is on.
//
// Classes that hold vectors spell their constructors out, because an implicit one would not be
// compiled for the target.

#if defined(SLOTBENCH_KERNELS_SIMD_IDIOMS_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef SLOTBENCH_KERNELS_SIMD_IDIOMS_INL_H_
#undef SLOTBENCH_KERNELS_SIMD_IDIOMS_INL_H_
#else
#define SLOTBENCH_KERNELS_SIMD_IDIOMS_INL_H_
#endif

#include <hwy/highway.h>

#include <array>
#include <cstddef>
#include <cstdint>

#undef SLOTBENCH_X86
#define SLOTBENCH_X86 (HWY_ARCH_X86 && HWY_TARGET <= HWY_SSE2)

// For a lambda that is a step of a hot loop, and is called from more than one place.
#undef SLOTBENCH_STEP
#define SLOTBENCH_STEP HWY_ATTR __attribute__((always_inline))

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using D8 = hn::ScalableTag<uint8_t>;
using D16 = hn::ScalableTag<uint16_t>;
using D32 = hn::ScalableTag<uint32_t>;
using V8 = hn::Vec<D8>;
using V16 = hn::Vec<D16>;
using V32 = hn::Vec<D32>;

template <class D>
inline constexpr int kLanes = static_cast<int>(HWY_MAX_LANES_D(D));

// The vector of 16-bit lanes that is as large as a vector of bytes.
template <class D>
using Words = hn::Vec<hn::Repartition<uint16_t, D>>;

// How much working data a kernel should keep live at a time: most of the VLIW's vector memory or
// of a small core's L2 cache.
inline constexpr int kWorkingSetBytes = 104 * 1024;

// Steps of a short loop to do in one iteration. The VLIW overlaps iterations by itself.
#if HWY_ARCH_ARM_V7
inline constexpr int kUnroll = 4;
#else
inline constexpr int kUnroll = HWY_TARGET == HWY_EMU128 ? 1 : 2;
#endif

// An in-order core stalls unless independent vectors take turns, instruction by instruction.
// So many do, as the registers allow; other cores lose nothing by it.
inline constexpr bool kIssuesInOrder = HWY_TARGET_IS_NEON;
inline constexpr int kTakingTurns = !kIssuesInOrder ? 1 : HWY_ARCH_ARM_V7 ? 2 : 4;

// Makes the compiler have `v` ready here. Left to itself, it puts arithmetic off until after all
// the loads and stores of an unrolled loop, and runs out of registers.
template <class V>
HWY_INLINE void Settle([[maybe_unused]] V& v) {
#if SLOTBENCH_X86 && HWY_COMPILER_CLANG
  asm volatile("" : "+v"(v.raw));
#elif HWY_TARGET_IS_NEON && HWY_COMPILER_CLANG && HWY_ARCH_ARM_V7
  asm volatile("" : "+w"(v.raw));
#endif
}

// Hides how `v` was made. The compiler would otherwise multiply out a product of sums, into many
// more multiplications.
template <class V>
HWY_INLINE V Opaque(V v) {
#if SLOTBENCH_X86 && HWY_COMPILER_CLANG
  asm("" : "+v"(v.raw));
#elif HWY_TARGET_IS_NEON && HWY_COMPILER_CLANG
  asm("" : "+w"(v.raw));
#endif
  return v;
}

// Keeps a pointer in a register of its own, where ARMv7 can step it as part of each access.
template <typename T>
HWY_INLINE void KeepApart([[maybe_unused]] T*& pointer) {
#if HWY_ARCH_ARM_V7
  asm("" : "+r"(pointer));
#endif
}

// Asks for bytes that will be read soon. x86 fetches ahead by itself only along a row, and loses
// time at the start of each.
template <int kBytes>
HWY_INLINE void FetchAhead([[maybe_unused]] const uint8_t* bytes) {
#if SLOTBENCH_X86
  for (int i = 0; i < kBytes; i += 64) __builtin_prefetch(bytes + i);
#endif
}

// ---- Neighbouring bytes, combined into the 16-bit lane that they share

template <class D>
HWY_INLINE Words<D> EvenBytes(D /*d*/, hn::Vec<D> bytes) {
  const hn::Repartition<uint16_t, D> d16;
  return hn::And(hn::BitCast(d16, bytes), hn::Set(d16, 0xFF));
}

template <class D>
HWY_INLINE Words<D> OddBytes(D /*d*/, hn::Vec<D> bytes) {
  return hn::ShiftRight<8>(hn::BitCast(hn::Repartition<uint16_t, D>(), bytes));
}

// kEven * even byte + kOdd * odd byte, modulo 65,536, for weights of (1, 1), (1, -1), (2, 1) or (4,
// 2).
template <int kEven, int kOdd, class D>
HWY_INLINE Words<D> WeighPairs(D d, hn::Vec<D> bytes) {
  const hn::Repartition<uint16_t, D> d16;
#if SLOTBENCH_X86
  const auto weights = hn::Set(d16, static_cast<uint16_t>(kEven + kOdd * 256));
  return hn::BitCast(
      d16, hn::SatWidenMulPairwiseAdd(hn::RebindToSigned<decltype(d16)>(), bytes,
                                      hn::BitCast(hn::RebindToSigned<decltype(d)>(), weights)));
#else
  if constexpr (HWY_TARGET_IS_NEON && kEven == 1 && kOdd == 1) return hn::SumsOf2(bytes);
  hn::Vec<decltype(d16)> even = EvenBytes(d, bytes);
  if constexpr (kEven == 2 * kOdd) even = hn::Add(even, even);
  const auto sum = kOdd > 0 ? hn::Add(even, OddBytes(d, bytes)) : hn::Sub(even, OddBytes(d, bytes));
  return kOdd == 2 ? hn::Add(sum, sum) : sum;
#endif
}

// sums + even byte + odd byte.
template <class D>
HWY_INLINE Words<D> AddPairs(D d, Words<D> sums, hn::Vec<D> bytes) {
#if HWY_TARGET_IS_NEON
  if constexpr (kLanes<D> == 16) return Words<D>(vpadalq_u8(sums.raw, bytes.raw));
#endif
  return hn::Add(sums, WeighPairs<1, 1>(d, bytes));
}

// ---- Resampling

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
    std::array<uint8_t, kLanes<D>> order{};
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

// ---- Accumulators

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
