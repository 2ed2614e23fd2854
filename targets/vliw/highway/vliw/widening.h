// What x86 and NEON fuse and the model does not: each is spelled out in simple instructions.
#pragma once

#include "vliw/convert.h"

namespace hwy::HWY_NAMESPACE {

// Highway's own PromoteEvenTo and PromoteOddTo, made of shifts and masks.
#include <hwy/ops/inside-inl.h>

namespace detail {

template <class V>
HWY_INLINE auto AddNeighbours(V v) {
  const RepartitionToWide<DFromV<V>> dw;
  return PromoteEvenTo(dw, v) + PromoteOddTo(dw, v);
}

}  // namespace detail

template <typename T, size_t N>
  requires(sizeof(T) == 1)
HWY_API auto SumsOf8(Vec128<T, N> v) {
  return detail::AddNeighbours(detail::AddNeighbours(detail::AddNeighbours(v)));
}

template <detail::IsIntegerVec V>
HWY_API auto MulEven(V a, V b) {
  if constexpr (sizeof(TFromV<V>) == 8) {
    return InterleaveEven(DFromV<V>(), a * b, MulHigh(a, b));
  } else {
    const RepartitionToWide<DFromV<V>> dw;
    return PromoteEvenTo(dw, a) * PromoteEvenTo(dw, b);
  }
}
template <detail::IsIntegerVec V>
HWY_API auto MulOdd(V a, V b) {
  if constexpr (sizeof(TFromV<V>) == 8) {
    return InterleaveOdd(DFromV<V>(), a * b, MulHigh(a, b));
  } else {
    const RepartitionToWide<DFromV<V>> dw;
    return PromoteOddTo(dw, a) * PromoteOddTo(dw, b);
  }
}

template <class D, detail::IsVec V>
HWY_API VFromD<D> WidenMulPairwiseAdd(D d, V a, V b) {
  return PromoteEvenTo(d, a) * PromoteEvenTo(d, b) + PromoteOddTo(d, a) * PromoteOddTo(d, b);
}
template <class D, detail::IsIntegerVec V>
HWY_API VFromD<D> ReorderWidenMulAccumulate(D, V a, V b, VFromD<D> even, VFromD<D>& odd) {
  odd = odd + MulOdd(a, b);
  return even + MulEven(a, b);
}
template <detail::IsIntegerVec V>
HWY_API V RearrangeToOddPlusEven(V even, V odd) {
  return even + odd;
}

// ---- 128-bit numbers in pairs of 64-bit lanes

template <class D, class V = VFromD<D>>
HWY_API MFromD<D> Lt128Upper(D d, V a, V b) {
  return MaskFromVec(DupOdd(VecFromMask(d, a < b)));
}
template <class D, class V = VFromD<D>>
HWY_API MFromD<D> Eq128Upper(D d, V a, V b) {
  return MaskFromVec(DupOdd(VecFromMask(d, a == b)));
}
template <class D, class V = VFromD<D>>
HWY_API MFromD<D> Lt128(D d, V a, V b) {
  const V less = VecFromMask(d, a < b);
  return MaskFromVec(DupOdd(IfThenElse(a == b, DupEven(less), less)));
}
template <class D, class V = VFromD<D>>
HWY_API MFromD<D> Eq128(D d, V a, V b) {
  const V equal = VecFromMask(d, a == b);
  return MaskFromVec(And(equal, Reverse2(d, equal)));
}
template <class D, class V = VFromD<D>>
HWY_API MFromD<D> Ne128(D d, V a, V b) {
  return Not(Eq128(d, a, b));
}
template <class D, class V = VFromD<D>>
HWY_API MFromD<D> Ne128Upper(D d, V a, V b) {
  return Not(Eq128Upper(d, a, b));
}
template <class D, class V = VFromD<D>>
HWY_API V Min128(D d, V a, V b) {
  return IfThenElse(Lt128(d, a, b), a, b);
}
template <class D, class V = VFromD<D>>
HWY_API V Max128(D d, V a, V b) {
  return IfThenElse(Lt128(d, b, a), a, b);
}
template <class D, class V = VFromD<D>>
HWY_API V Min128Upper(D d, V a, V b) {
  return IfThenElse(Lt128Upper(d, a, b), a, b);
}
template <class D, class V = VFromD<D>>
HWY_API V Max128Upper(D d, V a, V b) {
  return IfThenElse(Lt128Upper(d, b, a), a, b);
}

}  // namespace hwy::HWY_NAMESPACE
