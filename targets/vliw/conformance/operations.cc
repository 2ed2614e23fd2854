// Calls Highway's operations on seeded inputs; see results.h. The vectors are at most 32 bytes, the
// widest that real Highway is sure to run here, so on the model they are all partial ones.

#include <hwy/highway.h>

#include <array>
#include <cstring>
#include <random>

#include "targets/vliw/conformance/results.h"

namespace slotbench::vliw {
namespace {
using namespace hwy::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace): all of it is under
                                     // test.

#define RECORD(...) Record(#__VA_ARGS__, __VA_ARGS__)
// For an operation that writes to `out`.
#define RECORD_OUT(...) (out = {}, __VA_ARGS__, Append(#__VA_ARGS__, out.data(), sizeof out))

template <typename T, size_t kBytes>
class Cases {
 public:
  Cases(Results& results, uint32_t seed) : results_(results) {
    // Floats are eighths, so that no result depends on fusing or on the order of a sum.
    std::mt19937_64 random(seed);
    for (T& lane : in) {
      if constexpr (kFloat) {
        lane = static_cast<T>(static_cast<int>(random() % 4001) - 2000) / 8;
      } else {
        const std::array<T, 6> ends{
            hwy::LimitsMin<T>(), hwy::LimitsMax<T>(), 0, 1, static_cast<T>(-1), 2};
        lane = random() % 3 == 0 ? ends[random() % ends.size()] : static_cast<T>(random());
      }
    }
    for (auto& index : indices) index = static_cast<TI>(random() % kLanes);
    for (uint8_t& byte : bits) byte = static_cast<uint8_t>(random());
    a = LoadU(d, in.data());
    b = LoadU(d, in.data() + kLanes);
    c = LoadU(d, in.data() + 2 * kLanes);
    m = LoadMaskBits(d, bits.data());
    n = random() % (kLanes + 1);

    Arithmetic();
    Masks();
    Memory();
    Swizzles();
    if constexpr (kFloat) {
      Floats();
    } else {
      Integers();
      Widths();
    }
  }

 private:
  using D = FixedTag<T, kBytes / sizeof(T)>;
  using V = Vec<D>;
  using TI = hwy::MakeSigned<T>;
  static constexpr size_t kLanes = kBytes / sizeof(T);
  static constexpr bool kFloat = hwy::IsFloat<T>();
  static constexpr bool kSigned = hwy::IsSigned<T>();
  static constexpr D d{};                     // NOLINT(readability-identifier-naming)
  static constexpr RebindToSigned<D> di{};    // NOLINT(readability-identifier-naming)
  static constexpr RebindToUnsigned<D> du{};  // NOLINT(readability-identifier-naming)
  static constexpr Half<D> dh{};              // NOLINT(readability-identifier-naming)

  [[gnu::noinline]] void Append(const char* name, const void* data, size_t bytes) {
    const std::string type = (kFloat    ? ", f"
                              : kSigned ? ", i"
                                        : ", u") +
                             std::to_string(8 * sizeof(T));
    std::vector<uint8_t>& all = results_[name + type + "x" + std::to_string(kLanes)];
    all.insert(all.end(), static_cast<const uint8_t*>(data),
               static_cast<const uint8_t*>(data) + bytes);
  }

  template <class Result>
  void Record(const char* name, Result result) {
    if constexpr (std::is_arithmetic_v<Result>) {
      Append(name, &result, sizeof result);
    } else if constexpr (std::is_same_v<Result, Vec<DFromV<Result>>>) {
      std::array<TFromV<Result>, DFromV<Result>().MaxLanes()> lanes;
      StoreU(result, DFromV<Result>(), lanes.data());
      Append(name, lanes.data(), sizeof lanes);
    } else {
      Record(name, BitsFromMask(DFromM<Result>(), result));
    }
  }

#if HWY_TARGET == HWY_AVX2
  // Highway 1.4.0's own AVX2 versions of these two do not do what it documents: the first ORs `no`
  // into the loaded lanes, and the second selects integers byte by byte.
  static V LoadNOr(V no, D, const T* from, size_t count) {
    return IfThenElse(FirstN(d, count), LoadN(d, from, count), no);
  }
  static V ZeroIfNegative(V v) { return IfThenZeroElse(IsNegative(v), v); }
#endif

  void Arithmetic() {
    RECORD(Zero(d));
    RECORD(Set(d, in[0]));
    RECORD(Iota(d, 3));
    RECORD(SignBit(d));
    RECORD(Add(a, b));
    RECORD(Sub(a, b));
    RECORD(Mul(a, b));
    RECORD(AddSub(a, b));
    RECORD(Min(a, b));
    RECORD(Max(a, b));
    RECORD(Clamp(a, Min(b, c), Max(b, c)));
    RECORD(AbsDiff(a, b));
    RECORD(MinNumber(a, b));
    RECORD(MaxMagnitude(a, b));
    RECORD(MulAdd(a, b, c));
    RECORD(NegMulAdd(a, b, c));
    RECORD(MulSub(a, b, c));
    RECORD(MulAddSub(a, b, c));
    RECORD(Div(a, Max(b, Set(d, 1))));
    RECORD(Not(a));
    RECORD(And(a, b));
    RECORD(Or(a, b));
    RECORD(Xor(a, b));
    RECORD(AndNot(a, b));
    RECORD(Or3(a, b, c));
    RECORD(Xor3(a, b, c));
    RECORD(OrAnd(a, b, c));
    RECORD(XorAndNot(a, b, c));
    RECORD(BitwiseIfThenElse(a, b, c));
    RECORD(IfVecThenElse(VecFromMask(d, m), b, c));
    RECORD(SumOfLanes(d, a));
    RECORD(MinOfLanes(d, a));
    RECORD(MaxOfLanes(d, a));
    RECORD(ReduceSum(d, a));
    RECORD(ReduceMin(d, a));
    RECORD(ReduceMax(d, a));
    RECORD(MaskedReduceSum(d, m, a));
    RECORD(PairwiseAdd(d, a, b));
    RECORD(PairwiseSub(d, a, b));
    if constexpr (kSigned) {
      RECORD(Neg(a));
      RECORD(Abs(a));
      RECORD(IsNegative(a));
      RECORD(ZeroIfNegative(a));
      RECORD(NegMulSub(a, b, c));
      RECORD(IfNegativeThenElse(a, b, c));
      RECORD(IfNegativeThenElseZero(a, b));
    }
  }

  void Masks() {
    const auto other = Lt(a, b);
    RECORD(Eq(a, b));
    RECORD(Ne(a, b));
    RECORD(Lt(a, b));
    RECORD(Le(a, b));
    RECORD(Gt(a, b));
    RECORD(Ge(a, b));
    RECORD(FirstN(d, n));
    RECORD(FirstN(d, 255));
    RECORD(MaskFalse(d));
    RECORD(SetMask(d, true));
    RECORD(Dup128MaskFromMaskBits(d, bits[0] * 259U));
    RECORD(MaskFromVec(VecFromMask(d, m)));
    RECORD(Not(m));
    RECORD(And(m, other));
    RECORD(Or(m, other));
    RECORD(Xor(m, other));
    RECORD(AndNot(m, other));
    RECORD(ExclusiveNeither(m, AndNot(m, other)));
    RECORD(RebindMask(du, m));
    RECORD(IfThenElse(m, a, b));
    RECORD(IfThenElseZero(m, a));
    RECORD(IfThenZeroElse(m, a));
    RECORD(MaskedAddOr(c, m, a, b));
    RECORD(MaskedMinOr(c, m, a, b));
    RECORD(MaskedMul(m, a, b));
    RECORD(MaskedLt(m, a, b));
    for (const auto& mask : {m, MaskFalse(d), FirstN(d, kLanes)}) {
      RECORD(AllTrue(d, mask));
      RECORD(AllFalse(d, mask));
      RECORD(CountTrue(d, mask));
      RECORD(FindFirstTrue(d, mask));
      RECORD(FindLastTrue(d, mask));
      RECORD(SetBeforeFirst(mask));
      RECORD(SetAtOrBeforeFirst(mask));
      RECORD(SetOnlyFirst(mask));
      RECORD(SetAtOrAfterFirst(mask));
    }
    RECORD(FindKnownFirstTrue(d, Or(m, FirstN(d, 1))));
    RECORD(FindKnownLastTrue(d, Or(m, FirstN(d, 1))));
    RECORD(SlideMask1Up(d, m));
    RECORD(SlideMask1Down(d, m));
    RECORD(LowerHalfOfMask(dh, m));
    RECORD(UpperHalfOfMask(dh, m));
    RECORD(CombineMasks(d, LowerHalfOfMask(dh, m), UpperHalfOfMask(dh, m)));
    RECORD(Expand(a, m));
    RECORD(LoadExpand(m, d, in.data()));
    RECORD(IfThenElseZero(FirstN(d, CountTrue(d, m)), Compress(a, m)));
    RECORD(IfThenElseZero(FirstN(d, CountTrue(d, m)), CompressBits(a, bits.data())));
    RECORD(IfThenElseZero(FirstN(d, CountTrue(d, Not(m))), CompressNot(a, m)));
  }

  void Memory() {
    const T* from = in.data() + 1;
    T* to = out.data() + 1;
    RECORD(LoadN(d, from, n));
    RECORD(LoadNOr(a, d, from, n));
    RECORD(LoadDup128(d, from));
    RECORD(MaskedLoad(m, d, from));
    RECORD(MaskedLoadOr(a, m, d, from));
    RECORD_OUT(StoreN(a, d, to, n));
    RECORD_OUT(BlendedStore(a, m, d, to));
    RECORD_OUT(SafeCopyN(n, d, from, to));
    RECORD_OUT(SafeFillN(n, in[0], d, to));
    RECORD_OUT(CompressBlendedStore(a, m, d, to));
    RECORD(CompressStore(a, m, d, to));
    RECORD(CompressBitsStore(a, bits.data(), d, to));
    RECORD_OUT(StoreInterleaved2(a, b, d, to));
    RECORD_OUT(StoreInterleaved3(a, b, c, d, to));
    RECORD_OUT(StoreInterleaved4(a, b, c, Not(a), d, to));
    std::array<uint8_t, 8> stored{};
    Append("StoreMaskBits", stored.data(), StoreMaskBits(d, m, stored.data()));
    std::array<V, 9> v;
    LoadInterleaved2(d, from, v[0], v[1]);
    LoadInterleaved3(d, from, v[2], v[3], v[4]);
    LoadInterleaved4(d, from, v[5], v[6], v[7], v[8]);
    for (const V channel : v) Record("LoadInterleaved", channel);
    if constexpr (sizeof(T) >= 4) {
      const auto at = LoadU(di, indices.data());
      const auto distinct = Reverse(di, Iota(di, 0));
      RECORD(GatherIndex(d, from, at));
      RECORD(GatherOffset(d, from, Mul(at, Set(di, sizeof(T)))));
      RECORD(MaskedGatherIndex(m, d, from, at));
      RECORD(MaskedGatherIndexOr(a, m, d, from, at));
      RECORD(GatherIndexN(d, from, at, n));
      RECORD_OUT(ScatterIndex(a, d, to, distinct));
      RECORD_OUT(MaskedScatterIndex(a, m, d, to, distinct));
      RECORD_OUT(ScatterOffset(a, d, to, Mul(distinct, Set(di, sizeof(T)))));
      RECORD_OUT(ScatterIndexN(a, d, to, distinct, n));
    }
  }

  void Swizzles() {
    const size_t lane = n % kLanes;
    RECORD(GetLane(a));
    RECORD(ExtractLane(a, lane));
    RECORD(InsertLane(a, lane, in[0]));
    RECORD(Broadcast<1>(a));
    RECORD(BroadcastLane<kLanes - 1>(a));
    RECORD(DupEven(a));
    RECORD(DupOdd(a));
    RECORD(OddEven(a, b));
    RECORD(LowerHalf(dh, a));
    RECORD(UpperHalf(dh, a));
    RECORD(Combine(d, LowerHalf(a), UpperHalf(dh, b)));
    RECORD(ZeroExtendVector(d, LowerHalf(a)));
    RECORD(ZeroExtendResizeBitCast(du, dh, LowerHalf(a)));
    RECORD(ConcatLowerLower(d, a, b));
    RECORD(ConcatUpperUpper(d, a, b));
    RECORD(ConcatLowerUpper(d, a, b));
    RECORD(ConcatUpperLower(d, a, b));
    RECORD(ConcatEven(d, a, b));
    RECORD(ConcatOdd(d, a, b));
    RECORD(InterleaveLower(d, a, b));
    RECORD(InterleaveUpper(d, a, b));
    RECORD(InterleaveEven(d, a, b));
    RECORD(InterleaveOdd(d, a, b));
    RECORD(InterleaveWholeLower(d, a, b));
    RECORD(InterleaveWholeUpper(d, a, b));
    RECORD(Reverse(d, a));
    RECORD(Reverse2(d, a));
    RECORD(Slide1Up(d, a));
    RECORD(Slide1Down(d, a));
    RECORD(SlideUpLanes(d, a, lane));
    RECORD(SlideDownLanes(d, a, lane));
    RECORD(TableLookupLanes(a, SetTableIndices(d, indices.data())));
    RECORD(TwoTablesLookupLanes(d, a, b,
                                IndicesFromVec(d, Add(LoadU(di, indices.data()), Iota(di, 0)))));
    RECORD(CombineShiftRightLanes<1>(d, a, b));
    RECORD(CombineShiftRightBytes<3>(d, a, b));
    RECORD(ShiftLeftLanes<1>(d, a));
    RECORD(ShiftRightLanes<1>(d, a));
    RECORD(ExtractBlock<d.MaxBlocks() - 1>(a));
    RECORD(BroadcastBlock<d.MaxBlocks() - 1>(a));
    RECORD(InsertBlock<d.MaxBlocks() - 1>(a, ExtractBlock<0>(b)));
    RECORD(ReverseBlocks(d, a));
    RECORD(OddEvenBlocks(a, b));
    RECORD(SwapAdjacentBlocks(a));
    RECORD(InterleaveLowerBlocks(d, a, b));
    RECORD(InterleaveUpperBlocks(d, a, b));
    RECORD(InterleaveEvenBlocks(d, a, b));
    RECORD(InterleaveOddBlocks(d, a, b));
    if constexpr (kLanes >= 4) {
      RECORD(Reverse4(d, a));
      RECORD(Per4LaneBlockShuffle<1, 3, 0, 0>(a));
    }
    if constexpr (kLanes >= 8) RECORD(Reverse8(d, a));
    if constexpr (sizeof(T) == 8) RECORD(Shuffle01(a));
    if constexpr (sizeof(T) == 4 && kLanes >= 4) {
      RECORD(Shuffle2301(a));
      RECORD(Shuffle1032(a));
      RECORD(Shuffle0321(a));
      RECORD(Shuffle2103(a));
      RECORD(Shuffle0123(a));
    }
  }

  void Integers() {
    const V counts = And(b, Set(d, 8 * sizeof(T) - 1));
    RECORD(SaturatedAdd(a, b));
    RECORD(SaturatedSub(a, b));
    RECORD(AverageRound(a, b));
    RECORD(MulHigh(a, b));
    RECORD(Mod(a, Max(b, Set(d, 1))));
    RECORD(MulEven(a, b));
    RECORD(MulOdd(a, b));
    RECORD(TestBit(a, Shl(Set(d, 1), counts)));
    RECORD(ShiftLeft<3>(a));
    RECORD(ShiftRight<3>(a));
    RECORD(Shl(a, counts));
    RECORD(Shr(a, counts));
    RECORD(ShiftLeftSame(a, bits[0] % 8));
    RECORD(ShiftRightSame(a, bits[0] % 8));
    RECORD(RoundingShiftRight<3>(a));
    RECORD(RoundingShr(a, counts));
    RECORD(RotateLeft<3>(a));
    RECORD(RotateRight<3>(a));
    RECORD(Rol(a, counts));
    RECORD(Ror(a, counts));
    RECORD(RotateLeftSame(a, 5));
    RECORD(PopulationCount(BitCast(du, a)));
    RECORD(LeadingZeroCount(a));
    RECORD(TrailingZeroCount(a));
    RECORD(ReverseBits(a));
    RECORD(ShiftLeftBytes<3>(d, a));
    RECORD(ShiftRightBytes<3>(d, a));
    const Repartition<uint8_t, D> d8;
    const auto order = And(BitCast(d8, b), Set(d8, 0x80 + HWY_MIN(kBytes, 16) - 1));
    RECORD(TableLookupBytesOr0(a, order));
    RECORD(TableLookupBytes(a, And(order, Set(d8, 15))));
    if constexpr (sizeof(T) > 1) RECORD(ReverseLaneBytes(a));
    if constexpr (kSigned) {
      RECORD(BroadcastSignBit(a));
      RECORD(MaskedAbs(m, a));
      RECORD(SaturatedNeg(a));
      RECORD(SaturatedAbs(a));
    }
    if constexpr (sizeof(T) == 1) {
      RECORD(SumsOf4(a));
      RECORD(SumsOf8(a));
      RECORD(SumsOf8AbsDiff(a, b));
    }
    if constexpr (sizeof(T) >= 4) RECORD(ConvertTo(RebindToFloat<D>(), a));
    if constexpr (std::is_same_v<T, int16_t>) RECORD(MulFixedPoint15(Max(a, Set(d, -32767)), b));
    if constexpr (std::is_same_v<T, uint8_t>) {
      const Repartition<int32_t, D> d32;
      RECORD(SatWidenMulPairwiseAdd(Repartition<int16_t, D>(), a, BitCast(di, b)));
      RECORD(SumOfMulQuadAccumulate(d32, a, BitCast(di, b), BitCast(d32, c)));
    }
    if constexpr (std::is_same_v<T, uint64_t>) {
      RECORD(Lt128(d, a, b));
      RECORD(Lt128Upper(d, a, b));
      RECORD(Eq128(d, a, OddEven(a, b)));
      RECORD(Ne128(d, a, a));
      RECORD(Eq128Upper(d, a, OddEven(a, b)));
      RECORD(Ne128Upper(d, a, b));
      RECORD(Min128(d, a, OddEven(a, b)));
      RECORD(Max128(d, a, b));
      RECORD(Min128Upper(d, a, Not(a)));
      RECORD(Max128Upper(d, a, Not(a)));
      RECORD(CLMulLower(a, b));
      RECORD(BitShuffle(a, And(BitCast(d8, b), Set(d8, 63))));
    }
  }

  void Widths() {
    if constexpr (sizeof(T) < 8) {
      const RepartitionToWide<D> dw;
      RECORD(PromoteTo(dw, LowerHalf(a)));
      RECORD(PromoteTo(RebindToSigned<decltype(dw)>(), LowerHalf(a)));
      RECORD(PromoteLowerTo(dw, a));
      RECORD(PromoteUpperTo(dw, a));
      RECORD(PromoteEvenTo(dw, a));
      RECORD(PromoteOddTo(dw, a));
      RECORD(ZipLower(dw, a, b));
      RECORD(ZipUpper(dw, a, b));
      RECORD(SumsOf2(a));
      RECORD(PromoteMaskTo(dw, dh, LowerHalfOfMask(dh, m)));
      if constexpr (sizeof(T) == 2) {
        RECORD(WidenMulPairwiseAdd(dw, a, b));
        auto odd = Zero(dw);
        const auto even = ReorderWidenMulAccumulate(dw, a, b, Zero(dw), odd);
        RECORD(RearrangeToOddPlusEven(even, odd));
      }
    }
    if constexpr (sizeof(T) > 1) {
      const RepartitionToNarrow<D> dn;
      const RebindToUnsigned<decltype(dn)> dnu;
      const V small = ShiftRight<4 * sizeof(T) - 1>(a);
      RECORD(DemoteTo(Rebind<int8_t, D>(), a));
      RECORD(DemoteTo(Rebind<uint8_t, D>(), a));
      RECORD(OrderedDemote2To(dn, small, b));
      RECORD(OrderedDemote2To(dnu, small, b));
      RECORD(ReduceSum(dn, ReorderDemote2To(dn, small, b)));
      RECORD(TruncateTo(Rebind<uint8_t, D>(), BitCast(du, a)));
      RECORD(OrderedTruncate2To(dnu, BitCast(du, a), BitCast(du, b)));
      RECORD(DemoteMaskTo(Half<decltype(dn)>(), d, m));
      RECORD(OrderedDemote2MasksTo(dn, d, m, Not(m)));
    }
    if constexpr (std::is_same_v<T, uint32_t>) RECORD(U8FromU32(And(a, Set(d, 255))));
  }

  void Floats() {
    const V special = IfThenElse(m, a, OddEven(NaN(d), Inf(d)));
    const V huge = Mul(a, Set(d, sizeof(T) == 4 ? 0x1p24F : 0x1p56F));
    RECORD(Sqrt(Abs(a)));
    RECORD(CopySign(a, b));
    RECORD(CopySignToAbs(Abs(a), b));
    RECORD(Round(a));
    RECORD(Trunc(a));
    RECORD(Ceil(a));
    RECORD(Floor(a));
    RECORD(NearestInt(a));
    RECORD(CeilInt(a));
    RECORD(FloorInt(a));
    RECORD(IsNaN(special));
    RECORD(IsInf(special));
    RECORD(IsFinite(special));
    RECORD(IsEitherNaN(a, special));
    RECORD(Le(special, special));
    RECORD(ConvertTo(di, a));
    RECORD(ConvertTo(du, a));
    RECORD(ConvertTo(di, huge));
    RECORD(ConvertInRangeTo(di, a));
    RECORD(GetBiasedExponent(a));
    RECORD(MulByPow2(a, Set(di, -3)));
    if constexpr (sizeof(T) == 4) {
      const V positive = Add(Abs(a), Set(d, 1));
      const auto near_one = [&](V v) { return Lt(AbsDiff(v, Set(d, 1)), Set(d, 0.01F)); };
      RECORD(near_one(Mul(ApproximateReciprocal(positive), positive)));
      RECORD(near_one(Mul(ApproximateReciprocalSqrt(positive), Sqrt(positive))));
      RECORD(PromoteUpperTo(Repartition<double, D>(), a));
      RECORD(PromoteLowerTo(Repartition<int64_t, D>(), a));
      RECORD(PromoteTo(d, DemoteTo(Rebind<hwy::float16_t, D>(), a)));
      RECORD(PromoteTo(d, DemoteTo(Rebind<hwy::bfloat16_t, D>(), a)));
    } else {
      RECORD(DemoteTo(Rebind<float, D>(), a));
      RECORD(DemoteTo(Rebind<int32_t, D>(), a));
      RECORD(DemoteToNearestInt(Rebind<int32_t, D>(), a));
      RECORD(PromoteTo(d, DemoteTo(Rebind<int32_t, D>(), huge)));
    }
  }

  // NOLINTBEGIN(readability-identifier-naming): these are the words of the recorded expressions.
  std::array<T, 4 * kLanes + 16> in{};
  std::array<T, 4 * kLanes + 16> out{};
  std::array<TI, kLanes> indices{};
  std::array<uint8_t, 8> bits{};
  V a;
  V b;
  V c;
  Mask<D> m;
  size_t n;
  // NOLINTEND(readability-identifier-naming)
  Results& results_;
};

template <size_t kBytes, typename... T>
void RecordTypes(Results& results) {
  for (uint32_t seed = 0; seed < 20; ++seed) (Cases<T, kBytes>(results, seed), ...);
}

}  // namespace

Results SLOTBENCH_RESULTS() {
  Results results;
#ifndef __clang_analyzer__  // The linter sees the same code below, and these would take it minutes.
  RecordTypes<32, uint8_t, int8_t, uint16_t, int16_t, uint32_t, int32_t, uint64_t, int64_t, float,
              double>(results);
#endif
  RecordTypes<8, uint8_t, int16_t, float>(results);
  return results;
}

}  // namespace slotbench::vliw
