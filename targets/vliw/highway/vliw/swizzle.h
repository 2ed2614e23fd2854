// Operations that move data between lanes: one instruction for each result, from up to two sources.
#pragma once

#include "vliw/masks.h"

namespace hwy::HWY_NAMESPACE {
namespace detail {

// An index that selects no lane, and gives zero.
inline constexpr size_t kNoLane = 1024;

// Lane i of the result is lane source(i, extra...) of `a` followed by `b`.
template <class Result, class V, class Source, class... Extra>
HWY_INLINE Result Rearrange(const char* operation, V a, V b, Source, Extra... extra) {
  return {vliw::Build<BitsOf<Result>>(
              operation,
              [](size_t i, const auto& first, const auto& second, const auto&... more) {
                constexpr size_t kCount = V::kPrivateN;
                const auto lane = static_cast<size_t>(Source{}(i, more...));
                return lane < kCount ? first[lane] : lane < 2 * kCount ? second[lane - kCount] : 0;
              },
              Bits(a), Bits(b), extra...)
              .raw};
}

template <class V, class Source, class... Extra>
HWY_INLINE V Permute(V v, Source source, Extra... extra) {
  return Rearrange<V>("permute", v, v, source, extra...);
}

template <size_t kFlip, class V>
HWY_INLINE V FlipIndexBits(V v) {
  return Permute(v, [](size_t i) { return (i ^ kFlip) % V::kPrivateN; });
}

// Within each group of kGroup lanes, takes runs of kRun lanes from `a` and `b` in turn, starting at
// lane kFirst of the group and moving on by kStep.
template <size_t kGroup, size_t kRun, size_t kFirst, size_t kStep, class V>
HWY_INLINE V Zip(V a, V b) {
  return Rearrange<V>("interleave", a, b, [](size_t i) {
    const size_t run = i % kGroup / kRun;
    return run % 2 * V::kPrivateN + i / kGroup * kGroup + kFirst + run / 2 * kStep + i % kRun;
  });
}

// The lower half of the result starts at lane kLow of `lo`, and the upper at lane kHigh of `hi`.
template <size_t kLow, size_t kHigh, size_t kStep, class V>
HWY_INLINE V Concat(V hi, V lo) {
  return Rearrange<V>("permute", lo, hi, [](size_t i) {
    constexpr size_t kHalf = HWY_MAX(V::kPrivateN / 2, 1);
    return (i < kHalf ? kLow : V::kPrivateN + kHigh) + i % kHalf * kStep;
  });
}

template <class V>
HWY_INLINE auto Bytes(V v) {
  return BitCast(Repartition<uint8_t, DFromV<V>>(), v);
}

template <class V>
inline constexpr size_t kHalfLanes = V::kPrivateN / 2;

}  // namespace detail

// ---- Single lanes

template <detail::IsVec V>
HWY_API TFromV<V> ExtractLane(V v, size_t lane) {
  return BitCastScalar<TFromV<V>>(vliw::Issue(
      "extract", [](const auto& lanes, size_t i) { return lanes[i % V::kPrivateN]; },
      detail::Bits(v), lane));
}
template <detail::IsVec V>
HWY_API TFromV<V> GetLane(V v) {
  return ExtractLane(v, 0);
}
template <detail::IsVec V>
HWY_API V InsertLane(V v, size_t lane, TFromV<V> value) {
  const DFromV<V> d;
  const RebindToUnsigned<DFromV<V>> du;
  return IfThenElse(RebindMask(d, Iota(du, 0) == Set(du, lane)), Set(d, value), v);
}

#define HWY_NATIVE_BROADCASTLANE
template <int kLane, detail::IsVec V>
HWY_API V BroadcastLane(V v) {
  return detail::Permute(v, [](size_t) { return kLane; });
}
template <int kLane, detail::IsVec V>
HWY_API V Broadcast(V v) {
  return detail::Permute(v, [](size_t i) { return i - i % detail::kBlockLanes<V> + kLane; });
}

// ---- Halves

template <class D, detail::IsVec V>
HWY_API VFromD<D> UpperHalf(D, V v) {
  return detail::Rearrange<VFromD<D>>("slide", v, v,
                                      [](size_t i) { return i + HWY_MAX_LANES_D(D); });
}
template <class D, detail::IsVec V>
HWY_API VFromD<D> Combine(D, V hi, V lo) {
  return detail::Rearrange<VFromD<D>>("permute", lo, hi, [](size_t i) { return i; });
}
template <class D, detail::IsVec V>
HWY_API VFromD<D> ZeroExtendVector(D d, V lo) {
  return IfThenElseZero(FirstN(d, V::kPrivateN), ResizeBitCast(d, lo));
}

namespace detail {

template <class FromSize, class ToSize, class DTo, class DFrom>
HWY_INLINE VFromD<DTo> ZeroExtendResizeBitCast(FromSize, ToSize, DTo d_to, DFrom d_from,
                                               VFromD<DFrom> v) {
  if constexpr (d_to.MaxBytes() <= d_from.MaxBytes()) return ResizeBitCast(d_to, v);
  return BitCast(d_to, ZeroExtendVector(Repartition<uint8_t, DTo>(), Bytes(v)));
}

}  // namespace detail

template <class D, class V = VFromD<D>>
HWY_API V ConcatLowerLower(D, V hi, V lo) {
  return detail::Concat<0, 0, 1>(hi, lo);
}
template <class D, class V = VFromD<D>>
HWY_API V ConcatUpperUpper(D, V hi, V lo) {
  return detail::Concat<detail::kHalfLanes<V>, detail::kHalfLanes<V>, 1>(hi, lo);
}
template <class D, class V = VFromD<D>>
HWY_API V ConcatLowerUpper(D, V hi, V lo) {
  return detail::Concat<detail::kHalfLanes<V>, 0, 1>(hi, lo);
}
template <class D, class V = VFromD<D>>
HWY_API V ConcatUpperLower(D d, V hi, V lo) {
  return IfThenElse(FirstN(d, detail::kHalfLanes<V>), lo, hi);
}
template <class D, class V = VFromD<D>>
HWY_API V ConcatEven(D, V hi, V lo) {
  return detail::Concat<0, 0, 2>(hi, lo);
}
template <class D, class V = VFromD<D>>
HWY_API V ConcatOdd(D, V hi, V lo) {
  return detail::Concat<1, 1, 2>(hi, lo);
}

// ---- Interleaving

template <detail::IsVec V>
HWY_API V InterleaveLower(V a, V b) {
  return detail::Zip<detail::kBlockLanes<V>, 1, 0, 1>(a, b);
}
template <class D, class V = VFromD<D>>
HWY_API V InterleaveLower(D, V a, V b) {
  return InterleaveLower(a, b);
}
template <class D, class V = VFromD<D>>
HWY_API V InterleaveUpper(D, V a, V b) {
  return detail::Zip<detail::kBlockLanes<V>, 1, detail::kBlockLanes<V> / 2, 1>(a, b);
}

#define HWY_TOGGLE_INTERLEAVE_WHOLE
template <class D, class V = VFromD<D>>
HWY_API V InterleaveWholeLower(D, V a, V b) {
  return detail::Zip<V::kPrivateN, 1, 0, 1>(a, b);
}
template <class D, class V = VFromD<D>>
HWY_API V InterleaveWholeUpper(D, V a, V b) {
  return detail::Zip<V::kPrivateN, 1, detail::kHalfLanes<V>, 1>(a, b);
}
template <class D, class V = VFromD<D>>
HWY_API V InterleaveEven(D, V a, V b) {
  return detail::Zip<V::kPrivateN, 1, 0, 2>(a, b);
}
template <class D, class V = VFromD<D>>
HWY_API V InterleaveOdd(D, V a, V b) {
  return detail::Zip<V::kPrivateN, 1, 1, 2>(a, b);
}

template <detail::IsVec V>
HWY_API auto ZipLower(V a, V b) {
  return BitCast(RepartitionToWide<DFromV<V>>(), InterleaveLower(a, b));
}
template <class DW, detail::IsVec V>
HWY_API VFromD<DW> ZipLower(DW dw, V a, V b) {
  return BitCast(dw, InterleaveLower(a, b));
}
template <class DW, detail::IsVec V>
HWY_API VFromD<DW> ZipUpper(DW dw, V a, V b) {
  return BitCast(dw, InterleaveUpper(DFromV<V>(), a, b));
}

template <detail::IsVec V>
HWY_API V DupEven(V v) {
  return detail::Permute(v, [](size_t i) { return i & ~size_t{1}; });
}
template <detail::IsVec V>
HWY_API V DupOdd(V v) {
  return detail::Permute(v, [](size_t i) { return i | 1; });
}
template <detail::IsVec V>
HWY_API V OddEven(V odd, V even) {
  const auto is_odd = [](size_t i) { return -int{i % 2 == 1}; };
  return IfThenElse(vliw::Build<detail::MaskOf<V>>("constant", is_odd), odd, even);
}

// ---- Whole blocks

template <class D, class V = VFromD<D>>
HWY_API V InterleaveLowerBlocks(D, V a, V b) {
  return detail::Zip<V::kPrivateN, detail::kBlockLanes<V>, 0, detail::kBlockLanes<V>>(a, b);
}
template <class D, class V = VFromD<D>>
HWY_API V InterleaveUpperBlocks(D d, V a, V b) {
  constexpr size_t kBlock = detail::kBlockLanes<V>;
  if constexpr (d.MaxBlocks() == 1) return a;
  return detail::Zip<V::kPrivateN, kBlock, detail::kHalfLanes<V>, kBlock>(a, b);
}
template <class D, class V = VFromD<D>>
HWY_API V InterleaveEvenBlocks(D, V a, V b) {
  return detail::Zip<V::kPrivateN, detail::kBlockLanes<V>, 0, 2 * detail::kBlockLanes<V>>(a, b);
}
template <class D, class V = VFromD<D>>
HWY_API V InterleaveOddBlocks(D d, V a, V b) {
  constexpr size_t kBlock = detail::kBlockLanes<V>;
  if constexpr (d.MaxBlocks() == 1) return a;
  return detail::Zip<V::kPrivateN, kBlock, kBlock, 2 * kBlock>(a, b);
}
template <detail::IsVec V>
HWY_API V OddEvenBlocks(V odd, V even) {
  const auto is_odd = [](size_t i) { return -int{i / detail::kBlockLanes<V> % 2 == 1}; };
  return IfThenElse(vliw::Build<detail::MaskOf<V>>("constant", is_odd), odd, even);
}
template <detail::IsVec V>
HWY_API V SwapAdjacentBlocks(V v) {
  return detail::FlipIndexBits<detail::kBlockLanes<V>>(v);
}
template <class D, class V = VFromD<D>>
HWY_API V ReverseBlocks(D, V v) {
  return detail::FlipIndexBits<V::kPrivateN - detail::kBlockLanes<V>>(v);
}

#define HWY_NATIVE_BLK_INSERT_EXTRACT
template <int kBlock, detail::IsVec V>
HWY_API V BroadcastBlock(V v) {
  constexpr size_t kLanes = detail::kBlockLanes<V>;
  return detail::Permute(v, [](size_t i) { return kBlock * kLanes + i % kLanes; });
}
template <int kBlock, detail::IsVec V>
HWY_API Vec128<TFromV<V>, detail::kBlockLanes<V>> ExtractBlock(V v) {
  return {kBlock == 0 ? v.raw : BroadcastBlock<kBlock>(v).raw};
}
template <int kBlock, detail::IsVec V>
HWY_API V InsertBlock(V v, Vec128<TFromV<V>, detail::kBlockLanes<V>> block) {
  constexpr size_t kLanes = detail::kBlockLanes<V>;
  return detail::Rearrange<V>("permute", v, V{block.raw}, [](size_t i) {
    return i / kLanes == kBlock ? V::kPrivateN + i % kLanes : i;
  });
}

// ---- Fixed permutations

#define HWY_NATIVE_REVERSE2_8
template <class D, class V = VFromD<D>>
HWY_API V Reverse(D, V v) {
  return detail::FlipIndexBits<V::kPrivateN - 1>(v);
}
template <class D, class V = VFromD<D>>
HWY_API V Reverse2(D, V v) {
  return detail::FlipIndexBits<1>(v);
}
template <class D, class V = VFromD<D>>
HWY_API V Reverse4(D, V v) {
  return detail::FlipIndexBits<3>(v);
}
template <class D, class V = VFromD<D>>
HWY_API V Reverse8(D, V v) {
  return detail::FlipIndexBits<7>(v);
}
template <detail::IsVec V>
HWY_API V Shuffle01(V v) {
  return detail::FlipIndexBits<1>(v);
}
template <detail::IsVec V>
HWY_API V Shuffle2301(V v) {
  return detail::FlipIndexBits<1>(v);
}
template <detail::IsVec V>
HWY_API V Shuffle1032(V v) {
  return detail::FlipIndexBits<2>(v);
}
template <detail::IsVec V>
HWY_API V Shuffle0123(V v) {
  return detail::FlipIndexBits<3>(v);
}
template <detail::IsVec V>
HWY_API V Shuffle0321(V v) {
  return detail::Permute(v, [](size_t i) { return i - i % 4 + (i + 1) % 4; });
}
template <detail::IsVec V>
HWY_API V Shuffle2103(V v) {
  return detail::Permute(v, [](size_t i) { return i - i % 4 + (i + 3) % 4; });
}

// ---- Slides, within each block and across the vector

template <int kBytes, class D, class V = VFromD<D>>
HWY_API V CombineShiftRightBytes(D d, V hi, V lo) {
  using Bytes = decltype(detail::Bytes(lo));
  return BitCast(
      d, detail::Rearrange<Bytes>("slide", detail::Bytes(lo), detail::Bytes(hi), [](size_t i) {
        constexpr size_t kBlock = detail::kBlockLanes<Bytes>;
        return i + kBytes + (i % kBlock + kBytes < kBlock ? 0 : Bytes::kPrivateN - kBlock);
      }));
}
template <int kBytes, class D, class V = VFromD<D>>
HWY_API V ShiftRightBytes(D d, V v) {
  return CombineShiftRightBytes<kBytes>(d, Zero(d), v);
}
template <int kBytes, class D, class V = VFromD<D>>
HWY_API V ShiftLeftBytes(D d, V v) {
  return CombineShiftRightBytes<HWY_MAX(HWY_MIN(int{d.MaxBytes()}, 16) - kBytes, 0)>(d, v, Zero(d));
}
template <int kBytes, detail::IsVec V>
HWY_API V ShiftLeftBytes(V v) {
  return ShiftLeftBytes<kBytes>(DFromV<V>(), v);
}
template <int kLanes, class D, class V = VFromD<D>>
HWY_API V ShiftRightLanes(D d, V v) {
  return ShiftRightBytes<kLanes * sizeof(TFromD<D>)>(d, v);
}
template <int kLanes, class D, class V = VFromD<D>>
HWY_API V ShiftLeftLanes(D d, V v) {
  return ShiftLeftBytes<kLanes * sizeof(TFromD<D>)>(d, v);
}
template <int kLanes, detail::IsVec V>
HWY_API V ShiftLeftLanes(V v) {
  return ShiftLeftLanes<kLanes>(DFromV<V>(), v);
}

#define HWY_NATIVE_SLIDE1_UP_DOWN
template <class D, class V = VFromD<D>>
HWY_API V SlideUpLanes(D, V v, size_t count) {
  const auto source = [](size_t i, size_t by) { return i < by ? detail::kNoLane : i - by; };
  return detail::Rearrange<V>("slide", v, v, source, count);
}
template <class D, class V = VFromD<D>>
HWY_API V SlideDownLanes(D d, V v, size_t count) {
  return detail::Rearrange<V>("slide", v, Zero(d), std::plus{}, count);
}
template <class D, class V = VFromD<D>>
HWY_API V Slide1Up(D d, V v) {
  return SlideUpLanes(d, v, 1);
}
template <class D, class V = VFromD<D>>
HWY_API V Slide1Down(D d, V v) {
  return SlideDownLanes(d, v, 1);
}

}  // namespace hwy::HWY_NAMESPACE
