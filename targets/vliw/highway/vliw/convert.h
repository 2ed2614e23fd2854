// Changes of lane type. Those that change the size of a lane move data, and count as shuffles.
#pragma once

#include <utility>

#include "vliw/swizzle.h"

namespace hwy::HWY_NAMESPACE {
namespace detail {

// The nearest value of another type. Floats are truncated to integers, and NaN becomes zero.
template <typename To>
struct Saturate {
  template <typename From>
  To operator()(From value) const {
    if constexpr (IsFloat<To>()) {
      return static_cast<To>(value);
    } else if constexpr (IsFloat<From>()) {
      if (value != value) return 0;
      if (value <= static_cast<From>(LimitsMin<To>())) return LimitsMin<To>();
      return value >= static_cast<From>(LimitsMax<To>()) ? LimitsMax<To>() : static_cast<To>(value);
    } else {
      if (std::cmp_less(value, LimitsMin<To>())) return LimitsMin<To>();
      return std::cmp_greater(value, LimitsMax<To>()) ? LimitsMax<To>() : static_cast<To>(value);
    }
  }
};

template <class D, class V>
concept PlainLanes = IsVec<V> && !IsSpecialFloat<TFromD<D>>() && !IsSpecialFloat<TFromV<V>>();

template <class D, class V>
constexpr bool kInvolvesFloat = IsFloat<TFromD<D>>() || IsFloat<TFromV<V>>();

// Converts the lanes of `v` from kFirst on.
template <size_t kFirst, class D, class V>
HWY_INLINE VFromD<D> Widen(D, V v) {
  return vliw::Build<VFromD<D>>(
      kInvolvesFloat<D, V> ? "widen.float" : "widen",
      [](size_t i, const auto& lanes) { return Saturate<TFromD<D>>{}(lanes[kFirst + i]); }, v);
}

template <class Convert, class D, class V>
HWY_INLINE VFromD<D> NarrowTwo(D, V a, V b) {
  return vliw::Build<VFromD<D>>(
      kInvolvesFloat<D, V> ? "narrow.float" : "narrow",
      [](size_t i, const auto& first, const auto& second) {
        return Convert{}(i < V::kPrivateN ? first[i] : second[i % V::kPrivateN]);
      },
      a, b);
}

}  // namespace detail

template <class D, class V>
  requires detail::PlainLanes<D, V>
HWY_API VFromD<D> PromoteTo(D d, V v) {
  return detail::Widen<0>(d, v);
}

#define HWY_NATIVE_PROMOTE_UPPER_TO
template <class D, detail::IsVec V>
HWY_API VFromD<D> PromoteUpperTo(D d, V v) {
  if constexpr (detail::PlainLanes<D, V>) {
    return detail::Widen<HWY_MAX_LANES_D(D)>(d, v);
  } else {
    return PromoteTo(d, UpperHalf(Rebind<TFromV<V>, D>(), v));
  }
}

// Tells Highway that the demotions below cover unsigned to signed too.
#undef HWY_IF_U2I_DEMOTE_FROM_LANE_SIZE_V
#define HWY_IF_U2I_DEMOTE_FROM_LANE_SIZE_V(V) hwy::EnableIf<!hwy::IsSame<V, V>()>* = nullptr

template <class D, class V>
  requires detail::PlainLanes<D, V>
HWY_API VFromD<D> DemoteTo(D d, V v) {
  return detail::NarrowTwo<detail::Saturate<TFromD<D>>>(d, v, v);
}
template <class D, class V>
  requires detail::PlainLanes<D, V>
HWY_API VFromD<D> OrderedDemote2To(D d, V a, V b) {
  return detail::NarrowTwo<detail::Saturate<TFromD<D>>>(d, a, b);
}
template <class D, class V>
  requires detail::PlainLanes<D, V>
HWY_API VFromD<D> ReorderDemote2To(D d, V a, V b) {
  return OrderedDemote2To(d, a, b);
}

#define HWY_NATIVE_ORDERED_TRUNCATE_2_TO
template <class D, detail::IsIntegerVec V>
HWY_API VFromD<D> OrderedTruncate2To(D d, V a, V b) {
  return detail::NarrowTwo<std::identity>(d, a, b);
}
template <class D, detail::IsIntegerVec V>
HWY_API VFromD<D> TruncateTo(D d, V v) {
  return OrderedTruncate2To(d, v, v);
}
template <size_t N>
HWY_API Vec128<uint8_t, N> U8FromU32(Vec128<uint32_t, N> v) {
  return TruncateTo(Simd<uint8_t, N, 0>(), v);
}

template <class D, class V>
  requires detail::PlainLanes<D, V>
HWY_API VFromD<D> ConvertTo(D, V v) {
  return vliw::Map<VFromD<D>>("float.convert", detail::Saturate<TFromD<D>>{}, v);
}
template <detail::IsFloatVec V>
HWY_API auto NearestInt(V v) {
  using DI = RebindToSigned<DFromV<V>>;
  return vliw::Map<VFromD<DI>>(
      "float.convert", [](auto x) { return detail::Saturate<TFromD<DI>>{}(std::nearbyint(x)); }, v);
}
template <class D, detail::IsFloatVec V>
HWY_API VFromD<D> DemoteToNearestInt(D d, V v) {
  return DemoteTo(d, Round(v));
}

// A bfloat16 is the upper half of a float.
template <class D, size_t N>
HWY_API VFromD<D> PromoteTo(D d, Vec128<bfloat16_t, N> v) {
  return BitCast(d, ShiftLeft<16>(PromoteTo(RebindToUnsigned<D>(), detail::Bits(v))));
}

}  // namespace hwy::HWY_NAMESPACE
