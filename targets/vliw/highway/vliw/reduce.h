// Horizontal reductions. The machine file says what instructions one expands to.
#pragma once

#include "vliw/swizzle.h"

namespace hwy::HWY_NAMESPACE {
namespace detail {

// The row "reduce" covers up to 32 lanes, so longer vectors are first folded in half.
template <class Fold, class V, class FoldVectors>
HWY_INLINE V ReduceLanes(V v, FoldVectors fold_vectors) {
  if constexpr (V::kPrivateN == 1) {
    return v;
  } else if constexpr (V::kPrivateN > 32) {
    const Half<DFromV<V>> half;
    const auto folded = fold_vectors(LowerHalf(half, v), UpperHalf(half, v));
    return BroadcastLane<0>(V{ReduceLanes<Fold>(folded, fold_vectors).raw});
  } else {
    const auto reduce = [](auto lanes) {
      for (size_t half = V::kPrivateN / 2; half > 0; half /= 2) {
        for (size_t i = 0; i < half; ++i) lanes[i] = Fold{}(lanes[i], lanes[i + half]);
      }
      lanes.fill(lanes[0]);
      return vliw::Reinterpret<vliw::Register>(lanes);
    };
    return {vliw::Issue("reduce", reduce, v)};
  }
}

}  // namespace detail

#define HWY_NATIVE_REDUCE_SCALAR
#undef HWY_IF_SUM_OF_LANES_D
#define HWY_IF_SUM_OF_LANES_D(D) hwy::EnableIf<!hwy::IsSame<D, D>()>* = nullptr
#undef HWY_IF_MINMAX_OF_LANES_D
#define HWY_IF_MINMAX_OF_LANES_D(D) HWY_IF_SUM_OF_LANES_D(D)

template <class D, HWY_IF_LANES_GT_D(D, 1)>
HWY_API VFromD<D> SumOfLanes(D, VFromD<D> v) {
  return detail::ReduceLanes<detail::Wrapping<std::plus<>>>(v, std::plus{});
}
template <class D, HWY_IF_LANES_GT_D(D, 1)>
HWY_API VFromD<D> MinOfLanes(D, VFromD<D> v) {
  using Least = decltype([](auto a, auto b) { return a < b ? a : b; });
  return detail::ReduceLanes<Least>(v, [](auto a, auto b) { return Min(a, b); });
}
template <class D, HWY_IF_LANES_GT_D(D, 1)>
HWY_API VFromD<D> MaxOfLanes(D, VFromD<D> v) {
  using Greatest = decltype([](auto a, auto b) { return a > b ? a : b; });
  return detail::ReduceLanes<Greatest>(v, [](auto a, auto b) { return Max(a, b); });
}

template <class D, HWY_IF_REDUCE_D(D)>
HWY_API TFromD<D> ReduceSum(D d, VFromD<D> v) {
  return GetLane(SumOfLanes(d, v));
}
template <class D, HWY_IF_REDUCE_D(D)>
HWY_API TFromD<D> ReduceMin(D d, VFromD<D> v) {
  return GetLane(MinOfLanes(d, v));
}
template <class D, HWY_IF_REDUCE_D(D)>
HWY_API TFromD<D> ReduceMax(D d, VFromD<D> v) {
  return GetLane(MaxOfLanes(d, v));
}

}  // namespace hwy::HWY_NAMESPACE
