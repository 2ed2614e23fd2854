// Predicates: making them, selecting by them, and reading them as scalars.
#pragma once

#include <algorithm>

#include "vliw/arithmetic.h"

namespace hwy::HWY_NAMESPACE {
namespace detail {

template <class Relation, class V>
HWY_INLINE MaskOf<V> Compare(V a, V b) {
  return vliw::Map<MaskOf<V>>(
      "compare", [](auto x, auto y) { return -int{Relation{}(x, y)}; }, a, b);
}

// Moves a predicate to a scalar register, as function(its first lane, the end of its lanes).
template <class M, class Function>
HWY_INLINE auto ReadMask(const char* operation, M mask, Function) {
  return vliw::Issue(
      operation,
      [](const auto& lanes) { return Function{}(lanes.data(), lanes.data() + M::kPrivateN); },
      mask);
}

}  // namespace detail

template <detail::IsVec V>
HWY_API detail::MaskOf<V> operator==(V a, V b) {
  return detail::Compare<std::equal_to<>>(a, b);
}
template <detail::IsVec V>
HWY_API detail::MaskOf<V> operator!=(V a, V b) {
  return detail::Compare<std::not_equal_to<>>(a, b);
}
template <detail::IsVec V>
HWY_API detail::MaskOf<V> operator<(V a, V b) {
  return detail::Compare<std::less<>>(a, b);
}
template <detail::IsVec V>
HWY_API detail::MaskOf<V> operator<=(V a, V b) {
  return detail::Compare<std::less_equal<>>(a, b);
}
template <detail::IsVec V>
HWY_API detail::MaskOf<V> operator>(V a, V b) {
  return b < a;
}
template <detail::IsVec V>
HWY_API detail::MaskOf<V> operator>=(V a, V b) {
  return b <= a;
}
template <detail::IsFloatVec V>
HWY_API detail::MaskOf<V> IsNaN(V v) {
  return detail::Compare<std::not_equal_to<>>(v, v);
}
template <detail::IsIntegerVec V>
HWY_API detail::MaskOf<V> TestBit(V v, V bit) {
  return And(v, bit) == bit;
}

template <class D, detail::IsMask M>
HWY_API MFromD<D> RebindMask(D, M mask) {
  static_assert(sizeof(TFromD<D>) == sizeof(typename M::PrivateT));
  return {mask.raw};
}

template <detail::IsVec V>
HWY_API detail::MaskOf<V> MaskFromVec(V v) {
  const RebindToSigned<DFromV<V>> di;
  return {(BitCast(di, v) < Zero(di)).raw};
}

template <class D>
HWY_API MFromD<D> FirstN(D d, size_t count) {
  const RebindToUnsigned<D> du;
  return RebindMask(d, Iota(du, 0) < Set(du, std::min(count, d.MaxLanes())));
}

template <detail::IsMask M>
HWY_API M ExclusiveNeither(M a, M b) {
  return AndNot(a, Not(b));
}

template <detail::IsVec V>
HWY_API V IfThenElse(detail::MaskOf<V> mask, V yes, V no) {
  return {vliw::Map<detail::BitsOf<V>>(
              "select", [](auto chosen, auto a, auto b) { return chosen != 0 ? a : b; }, mask,
              detail::Bits(yes), detail::Bits(no))
              .raw};
}
template <detail::IsVec V>
HWY_API V IfThenElseZero(detail::MaskOf<V> mask, V yes) {
  return IfThenElse(mask, yes, Zero(DFromV<V>()));
}
template <detail::IsVec V>
HWY_API V IfThenZeroElse(detail::MaskOf<V> mask, V no) {
  return IfThenElse(mask, Zero(DFromV<V>()), no);
}
template <detail::IsVec V>
HWY_API V IfNegativeThenElse(V v, V yes, V no) {
  return IfThenElse(MaskFromVec(v), yes, no);
}

template <class D>
HWY_API VFromD<D> VecFromMask(D d, MFromD<D> mask) {
  return IfThenElseZero(mask, Not(Zero(d)));
}
template <detail::IsMask M>
HWY_API auto VecFromMask(M mask) {
  return VecFromMask(DFromM<M>(), mask);
}

// ---- To scalars. "extract.search" also counts or scans the bits there.

template <class D>
HWY_API uint64_t BitsFromMask(D, MFromD<D> mask) {
  return detail::ReadMask("extract", mask, [](auto* first, auto* end) {
    uint64_t bits = 0;
    for (int i = 0; i < 64 && first + i != end; ++i) bits |= uint64_t{first[i] != 0} << i;
    return bits;
  });
}
template <class D>
HWY_API size_t CountTrue(D, MFromD<D> mask) {
  return detail::ReadMask("extract.search", mask, [](auto* first, auto* end) {
    return static_cast<size_t>(end - first - std::count(first, end, 0));
  });
}
template <class D>
HWY_API bool AllFalse(D, MFromD<D> mask) {
  return detail::ReadMask("extract", mask, [](auto* first, auto* end) {
    return std::count(first, end, 0) == end - first;
  });
}
template <class D>
HWY_API bool AllTrue(D, MFromD<D> mask) {
  return detail::ReadMask("extract", mask,
                          [](auto* first, auto* end) { return std::count(first, end, 0) == 0; });
}
template <class D>
HWY_API intptr_t FindFirstTrue(D, MFromD<D> mask) {
  return detail::ReadMask("extract.search", mask, [](auto* first, auto* end) {
    auto* found = std::find(first, end, -1);
    return found == end ? -1 : intptr_t{found - first};
  });
}
template <class D>
HWY_API intptr_t FindLastTrue(D, MFromD<D> mask) {
  return detail::ReadMask("extract.search", mask, [](auto* first, auto* end) {
    while (end != first && end[-1] == 0) --end;
    return intptr_t{end - first} - 1;
  });
}
template <class D>
HWY_API size_t FindKnownFirstTrue(D d, MFromD<D> mask) {
  return static_cast<size_t>(FindFirstTrue(d, mask));
}
template <class D>
HWY_API size_t FindKnownLastTrue(D d, MFromD<D> mask) {
  return static_cast<size_t>(FindLastTrue(d, mask));
}

// ---- From scalars

template <class D>
HWY_API MFromD<D> Dup128MaskFromMaskBits(D, unsigned bits) {
  return vliw::Build<MFromD<D>>(
      "broadcast",
      [](size_t i, unsigned all) { return -int{(all >> i % (16 / sizeof(TFromD<D>)) & 1) != 0}; },
      bits);
}

template <detail::IsMask M>
HWY_API M SetBeforeFirst(M mask) {
  const DFromM<M> d;
  return FirstN(d, static_cast<size_t>(FindFirstTrue(d, mask)));
}
template <detail::IsMask M>
HWY_API M SetAtOrAfterFirst(M mask) {
  return Not(SetBeforeFirst(mask));
}
template <detail::IsMask M>
HWY_API M SetAtOrBeforeFirst(M mask) {
  const DFromM<M> d;
  return FirstN(d, std::min(static_cast<size_t>(FindFirstTrue(d, mask)), d.MaxLanes()) + 1);
}
template <detail::IsMask M>
HWY_API M SetOnlyFirst(M mask) {
  return And(mask, SetAtOrBeforeFirst(mask));
}

}  // namespace hwy::HWY_NAMESPACE
