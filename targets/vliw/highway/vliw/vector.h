// The vector types, and the operations that only create or reinterpret them. A partial vector
// occupies a whole register, whose other lanes mean nothing.
#pragma once

#include <hwy/base.h>
#include <hwy/ops/shared-inl.h>

#include "vliw/instruction.h"

namespace hwy::HWY_NAMESPACE {
namespace vliw = slotbench::vliw;

// Highway's generic operations know a vector of any width by this name.
template <typename T, size_t N = 16 / sizeof(T)>
struct Vec128 {
  using Lane = T;
  using PrivateT = T;
  static constexpr size_t kPrivateN = N;

  HWY_INLINE Vec128& operator+=(Vec128 other) { return *this = *this + other; }
  HWY_INLINE Vec128& operator-=(Vec128 other) { return *this = *this - other; }
  HWY_INLINE Vec128& operator*=(Vec128 other) { return *this = *this * other; }
  HWY_INLINE Vec128& operator/=(Vec128 other) { return *this = *this / other; }
  HWY_INLINE Vec128& operator%=(Vec128 other) { return *this = *this % other; }
  HWY_INLINE Vec128& operator&=(Vec128 other) { return *this = *this & other; }
  HWY_INLINE Vec128& operator|=(Vec128 other) { return *this = *this | other; }
  HWY_INLINE Vec128& operator^=(Vec128 other) { return *this = *this ^ other; }

  vliw::Register raw;
};

// A predicate: every bit of a true lane is set.
template <typename T, size_t N = 16 / sizeof(T)>
struct Mask128 {
  using Lane = MakeSigned<T>;
  using PrivateT = T;
  static constexpr size_t kPrivateN = N;

  vliw::Register raw;
};

template <class V>
using DFromV = Simd<typename V::PrivateT, V::kPrivateN, 0>;
template <class M>
using DFromM = DFromV<M>;
template <class V>
using TFromV = typename V::PrivateT;
template <class D>
using VFromD = Vec128<TFromD<D>, HWY_MAX_LANES_D(D)>;
template <class D>
using MFromD = Mask128<TFromD<D>, HWY_MAX_LANES_D(D)>;

namespace detail {

template <class V>
concept IsVec = IsSame<V, Vec128<typename V::PrivateT, V::kPrivateN>>();
template <class M>
concept IsMask = IsSame<M, Mask128<typename M::PrivateT, M::kPrivateN>>();

template <class V>
using MaskOf = MFromD<DFromV<V>>;

// The lanes as unsigned integers, for operations that only move or combine bits.
template <class V>
using BitsOf = Vec128<MakeUnsigned<TFromV<V>>, V::kPrivateN>;

template <class V>
HWY_INLINE BitsOf<V> Bits(V v) {
  return {v.raw};
}

// Lanes in a 16-byte block, or in all of a shorter vector.
template <class V>
inline constexpr size_t kBlockLanes = HWY_MIN(V::kPrivateN, 16 / sizeof(TFromV<V>));

}  // namespace detail

template <class D, detail::IsVec V>
HWY_API VFromD<D> BitCast(D, V v) {
  return {v.raw};
}

template <class D, detail::IsVec V>
HWY_API VFromD<D> ResizeBitCast(D, V v) {
  return {v.raw};
}

template <class D, detail::IsVec V>
HWY_API VFromD<D> LowerHalf(D, V v) {
  return {v.raw};
}

template <detail::IsVec V>
HWY_API VFromD<Half<DFromV<V>>> LowerHalf(V v) {
  return {v.raw};
}

template <class D, typename Value>
HWY_API VFromD<D> Set(D, Value value) {
  const auto bits = BitCastScalar<MakeUnsigned<TFromD<D>>>(ConvertScalarTo<TFromD<D>>(value));
  return {vliw::Map<detail::BitsOf<VFromD<D>>>("broadcast", [](auto x) { return x; }, bits).raw};
}

template <class D>
HWY_API VFromD<D> Zero(D) {
  return {vliw::Build<Vec128<uint8_t, HWY_MAX_BYTES>>("constant", [](size_t) { return 0; }).raw};
}

template <class D>
HWY_API VFromD<D> Undefined(D d) {
  return Zero(d);
}

template <class D, typename... Values>
HWY_API VFromD<D> Dup128VecFromValues(D, Values... values) {
  using T = TFromD<D>;
  static_assert(sizeof...(values) == 16 / sizeof(T));
  return {vliw::Build<detail::BitsOf<VFromD<D>>>(
              "broadcast",
              [](size_t i, auto... lanes) { return std::array{lanes...}[i % sizeof...(lanes)]; },
              BitCastScalar<MakeUnsigned<T>>(ConvertScalarTo<T>(values))...)
              .raw};
}

}  // namespace hwy::HWY_NAMESPACE
