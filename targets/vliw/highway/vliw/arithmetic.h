// Lane-wise logic and arithmetic.
#pragma once

#include <cmath>
#include <functional>

#include "vliw/vector.h"

namespace hwy::HWY_NAMESPACE {
namespace detail {

template <class V>
concept IsVecOrMask = IsVec<V> || IsMask<V>;
template <class V>
concept IsFloatVec = IsVec<V> && IsFloat<TFromV<V>>();
template <class V>
concept IsIntegerVec = IsVec<V> && IsIntegerLaneType<TFromV<V>>();

// Holds any sum, difference or product of two lanes.
template <typename T>
using Exact = If<(sizeof(T) < 4), If<IsSigned<T>(), int32_t, uint32_t>,
                 If<sizeof(T) == 4, If<IsSigned<T>(), int64_t, uint64_t>,
                    If<IsSigned<T>(), __int128_t, __uint128_t>>>;

// Integers wrap around, as unsigned ones do in C++.
template <class Operator>
struct Wrapping {
  template <typename T>
  T operator()(T a, T b) const {
    if constexpr (IsFloat<T>()) {
      return Operator{}(a, b);
    } else {
      using Unsigned = If<sizeof(T) == 8, uint64_t, uint32_t>;
      return static_cast<T>(Operator{}(static_cast<Unsigned>(a), static_cast<Unsigned>(b)));
    }
  }
};

template <class V, class Function, class... Rest>
HWY_INLINE V Logic(Function function, V first, Rest... rest) {
  return {vliw::Map<BitsOf<V>>("logic", function, Bits(first), Bits(rest)...).raw};
}

// The row of the machine file for an integer operation, or for its floating-point form.
template <class V>
constexpr const char* Row(const char* integer, const char* floating) {
  return IsFloat<TFromV<V>>() ? floating : integer;
}

}  // namespace detail

// ---- Logic, on vectors and predicates alike

template <detail::IsVecOrMask V>
HWY_API V Not(V v) {
  return detail::Logic(std::bit_not{}, v);
}
template <detail::IsVecOrMask V>
HWY_API V And(V a, V b) {
  return detail::Logic(std::bit_and{}, a, b);
}
template <detail::IsVecOrMask V>
HWY_API V Or(V a, V b) {
  return detail::Logic(std::bit_or{}, a, b);
}
template <detail::IsVecOrMask V>
HWY_API V Xor(V a, V b) {
  return detail::Logic(std::bit_xor{}, a, b);
}
template <detail::IsVecOrMask V>
HWY_API V AndNot(V negated, V b) {
  return detail::Logic([](auto x, auto y) { return ~x & y; }, negated, b);
}
template <detail::IsVec V>
HWY_API V operator&(V a, V b) {
  return And(a, b);
}
template <detail::IsVec V>
HWY_API V operator|(V a, V b) {
  return Or(a, b);
}
template <detail::IsVec V>
HWY_API V operator^(V a, V b) {
  return Xor(a, b);
}
template <detail::IsVec V>
HWY_API V Or3(V a, V b, V c) {
  return Or(Or(a, b), c);
}
template <detail::IsVec V>
HWY_API V OrAnd(V either, V a, V b) {
  return Or(either, And(a, b));
}
template <detail::IsVec V>
HWY_API V IfVecThenElse(V mask, V yes, V no) {
  return Or(And(mask, yes), AndNot(mask, no));
}

// ---- Shifts. Highway leaves counts beyond the lane undefined; here they wrap.

namespace detail {

struct ShiftLaneLeft {
  template <typename T>
  T operator()(T lane, auto count) const {
    return static_cast<T>(static_cast<MakeUnsigned<T>>(lane) << (count & (8 * sizeof(T) - 1)));
  }
};

struct ShiftLaneRight {
  template <typename T>
  T operator()(T lane, auto count) const {
    return static_cast<T>(lane >> (count & (8 * sizeof(T) - 1)));
  }
};

}  // namespace detail

template <detail::IsIntegerVec V>
HWY_API V ShiftLeftSame(V v, int bits) {
  return vliw::Map<V>("shift", detail::ShiftLaneLeft{}, v, bits);
}
template <detail::IsIntegerVec V>
HWY_API V ShiftRightSame(V v, int bits) {
  return vliw::Map<V>("shift", detail::ShiftLaneRight{}, v, bits);
}
template <int kBits, detail::IsIntegerVec V>
HWY_API V ShiftLeft(V v) {
  return kBits == 0 ? v : ShiftLeftSame(v, kBits);
}
template <int kBits, detail::IsIntegerVec V>
HWY_API V ShiftRight(V v) {
  return kBits == 0 ? v : ShiftRightSame(v, kBits);
}
template <detail::IsIntegerVec V>
HWY_API V operator<<(V v, V bits) {
  return vliw::Map<V>("shift", detail::ShiftLaneLeft{}, v, bits);
}
template <detail::IsIntegerVec V>
HWY_API V operator>>(V v, V bits) {
  return vliw::Map<V>("shift", detail::ShiftLaneRight{}, v, bits);
}
template <int kBits, detail::IsIntegerVec V>
HWY_API V RotateRight(V v) {
  constexpr int kWidth = 8 * sizeof(TFromV<V>);
  if constexpr (kBits == 0) return v;
  return Or(V{ShiftRight<kBits>(detail::Bits(v)).raw}, ShiftLeft<(kWidth - kBits) % kWidth>(v));
}
template <detail::IsVec V>
HWY_API V BroadcastSignBit(V v) {
  const RebindToSigned<DFromV<V>> di;
  return {ShiftRight<8 * sizeof(TFromV<V>) - 1>(BitCast(di, v)).raw};
}

// ---- Sums and differences

template <detail::IsVec V>
HWY_API V operator+(V a, V b) {
  return vliw::Map<V>(detail::Row<V>("add", "float.add"), detail::Wrapping<std::plus<>>{}, a, b);
}
template <detail::IsVec V>
HWY_API V operator-(V a, V b) {
  return vliw::Map<V>(detail::Row<V>("subtract", "float.add"), detail::Wrapping<std::minus<>>{}, a,
                      b);
}

template <class D, typename Value>
HWY_API VFromD<D> Iota(D d, Value first) {
  return vliw::Build<VFromD<D>>("constant", [](size_t i) { return i; }) + Set(d, first);
}

#define HWY_NATIVE_I32_SATURATED_ADDSUB
#define HWY_NATIVE_U32_SATURATED_ADDSUB
#define HWY_NATIVE_I64_SATURATED_ADDSUB
#define HWY_NATIVE_U64_SATURATED_ADDSUB
template <detail::IsIntegerVec V>
HWY_API V SaturatedAdd(V a, V b) {
  return vliw::Map<V>(
      "add.saturating",
      []<typename T>(T x, T y) {
        T sum;
        return !__builtin_add_overflow(x, y, &sum) ? sum : y > 0 ? LimitsMax<T>() : LimitsMin<T>();
      },
      a, b);
}
template <detail::IsIntegerVec V>
HWY_API V SaturatedSub(V a, V b) {
  return vliw::Map<V>(
      "subtract.saturating",
      []<typename T>(T x, T y) {
        T rest;
        return !__builtin_sub_overflow(x, y, &rest) ? rest
               : y > 0                              ? LimitsMin<T>()
                                                    : LimitsMax<T>();
      },
      a, b);
}

#define HWY_NATIVE_AVERAGE_ROUND_UI32
#define HWY_NATIVE_AVERAGE_ROUND_UI64
template <detail::IsIntegerVec V>
HWY_API V AverageRound(V a, V b) {
  return vliw::Map<V>(
      "average", []<typename T>(T x, T y) { return (detail::Exact<T>{x} + y + 1) >> 1; }, a, b);
}

template <detail::IsVec V>
HWY_API V Min(V a, V b) {
  return vliw::Map<V>("min", [](auto x, auto y) { return x < y ? x : y; }, a, b);
}
template <detail::IsVec V>
HWY_API V Max(V a, V b) {
  return vliw::Map<V>("max", [](auto x, auto y) { return x > y ? x : y; }, a, b);
}

// ---- Signs

namespace detail {

template <class V>
HWY_INLINE V SignBits() {
  return {Set(RebindToUnsigned<DFromV<V>>(), SignMask<TFromV<V>>()).raw};
}

struct Distance {
  template <typename T>
  T operator()(T a, T b) const {
    return Wrapping<std::minus<>>{}(HWY_MAX(a, b), HWY_MIN(a, b));
  }
};

}  // namespace detail

template <detail::IsVec V>
HWY_API V Neg(V v) {
  if constexpr (detail::IsIntegerVec<V>) {
    return Zero(DFromV<V>()) - v;
  } else {
    return Xor(v, detail::SignBits<V>());
  }
}
template <detail::IsVec V>
HWY_API V Abs(V v) {
  if constexpr (detail::IsIntegerVec<V>) {
    return vliw::Map<V>("abs", []<typename T>(T x) { return detail::Distance{}(x, T{0}); }, v);
  } else {
    return AndNot(detail::SignBits<V>(), v);
  }
}

#define HWY_NATIVE_INTEGER_ABS_DIFF
template <detail::IsVec V>
HWY_API V AbsDiff(V a, V b) {
  if constexpr (detail::IsIntegerVec<V>) {
    return vliw::Map<V>("abs_diff", detail::Distance{}, a, b);
  } else {
    return Abs(a - b);
  }
}

template <detail::IsFloatVec V>
HWY_API V CopySignToAbs(V magnitude, V sign) {
  return OrAnd(magnitude, detail::SignBits<V>(), sign);
}
template <detail::IsFloatVec V>
HWY_API V CopySign(V magnitude, V sign) {
  return CopySignToAbs(Abs(magnitude), sign);
}

// ---- Products and quotients

#define HWY_NATIVE_MUL_8
#define HWY_NATIVE_MUL_64
template <detail::IsVec V>
HWY_API V operator*(V a, V b) {
  return vliw::Map<V>(detail::Row<V>("multiply", "float.multiply"),
                      detail::Wrapping<std::multiplies<>>{}, a, b);
}
template <detail::IsIntegerVec V>
HWY_API V MulHigh(V a, V b) {
  return vliw::Map<V>(
      "multiply", []<typename T>(T x, T y) { return (detail::Exact<T>{x} * y) >> (8 * sizeof(T)); },
      a, b);
}
template <size_t N>
HWY_API Vec128<int16_t, N> MulFixedPoint15(Vec128<int16_t, N> a, Vec128<int16_t, N> b) {
  return vliw::Map<Vec128<int16_t, N>>(
      "multiply", [](int32_t x, int32_t y) { return (x * y + 16384) >> 15; }, a, b);
}

template <detail::IsFloatVec V>
HWY_API V MulAdd(V a, V b, V c) {
  return a * b + c;
}
template <detail::IsFloatVec V>
HWY_API V MulSub(V a, V b, V c) {
  return a * b - c;
}
template <detail::IsFloatVec V>
HWY_API V NegMulAdd(V a, V b, V c) {
  return c - a * b;
}
template <detail::IsFloatVec V>
HWY_API V NegMulSub(V a, V b, V c) {
  return Neg(a * b) - c;
}

// Highway leaves integer division by zero, and its overflow, to the target.
#define HWY_NATIVE_INT_DIV
template <detail::IsVec V>
HWY_API V operator/(V a, V b) {
  return vliw::Map<V>(
      detail::Row<V>("divide", "float.divide"),
      []<typename T>(T x, T y) {
        if constexpr (IsFloat<T>()) {
          return x / y;
        } else {
          return y == 0 ? 0 : detail::Exact<T>{x} / y;
        }
      },
      a, b);
}
template <detail::IsIntegerVec V>
HWY_API V operator%(V a, V b) {
  return a - a / b * b;
}

template <detail::IsFloatVec V>
HWY_API V Sqrt(V v) {
  return vliw::Map<V>("float.sqrt", [](auto x) { return std::sqrt(x); }, v);
}
template <size_t N>
HWY_API Vec128<float, N> ApproximateReciprocal(Vec128<float, N> v) {
  return vliw::Map<Vec128<float, N>>("float.estimate", [](float x) { return 1 / x; }, v);
}
template <size_t N>
HWY_API Vec128<float, N> ApproximateReciprocalSqrt(Vec128<float, N> v) {
  return vliw::Map<Vec128<float, N>>("float.estimate", [](float x) { return 1 / std::sqrt(x); }, v);
}

// ---- Rounding

template <detail::IsFloatVec V>
HWY_API V Round(V v) {
  return vliw::Map<V>("float.round", [](auto x) { return std::nearbyint(x); }, v);
}
template <detail::IsFloatVec V>
HWY_API V Trunc(V v) {
  return vliw::Map<V>("float.round", [](auto x) { return std::trunc(x); }, v);
}
template <detail::IsFloatVec V>
HWY_API V Ceil(V v) {
  return vliw::Map<V>("float.round", [](auto x) { return std::ceil(x); }, v);
}
template <detail::IsFloatVec V>
HWY_API V Floor(V v) {
  return vliw::Map<V>("float.round", [](auto x) { return std::floor(x); }, v);
}

}  // namespace hwy::HWY_NAMESPACE
