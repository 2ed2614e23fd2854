// Permutations that depend on data: table look-ups, compression and expansion.
#pragma once

#include "vliw/swizzle.h"

namespace hwy::HWY_NAMESPACE {

template <typename T, size_t N>
struct Indices128 {
  using Lane = MakeUnsigned<T>;

  vliw::Register raw;
};

template <class D, detail::IsIntegerVec V>
HWY_API Indices128<TFromD<D>, HWY_MAX_LANES_D(D)> IndicesFromVec(D, V indices) {
  static_assert(sizeof(TFromD<D>) == sizeof(TFromV<V>));
  return {indices.raw};
}

template <typename T, size_t N>
HWY_API Vec128<T, N> TwoTablesLookupLanes(Vec128<T, N> a, Vec128<T, N> b,
                                          Indices128<T, N> indices) {
  const auto source = [](size_t i, const auto& lanes) { return lanes[i]; };
  return detail::Rearrange<Vec128<T, N>>("permute", a, b, source, indices);
}
template <typename T, size_t N>
HWY_API Vec128<T, N> TableLookupLanes(Vec128<T, N> v, Indices128<T, N> indices) {
  return TwoTablesLookupLanes(v, v, indices);
}

template <detail::IsVec V, detail::IsVec VI>
HWY_API VI TableLookupBytesOr0(V table, VI indices) {
  using Bytes = decltype(detail::Bytes(indices));
  const auto source = [](size_t i, const auto& lanes) {
    return lanes[i] >= 0x80 ? detail::kNoLane : i - i % 16 + lanes[i] % 16;
  };
  return {detail::Rearrange<Bytes>("permute", detail::Bytes(table), detail::Bytes(table), source,
                                   detail::Bytes(indices))
              .raw};
}
template <detail::IsVec V, detail::IsVec VI>
HWY_API VI TableLookupBytes(V table, VI indices) {
  return TableLookupBytesOr0(table, indices);
}

// Compress puts the lanes that are not chosen after those that are.
template <typename T>
struct CompressIsPartition {
  static constexpr bool value = true;
};

#define HWY_NATIVE_COMPRESS8
template <detail::IsVec V>
HWY_API V Compress(V v, detail::MaskOf<V> mask) {
  const auto source = [](size_t i, const auto& chosen) {
    for (size_t lane = 0; lane < 2 * V::kPrivateN; ++lane) {
      const bool wanted = lane < V::kPrivateN;
      if ((chosen[lane % V::kPrivateN] != 0) == wanted && i-- == 0) return lane;
    }
    return detail::kNoLane;
  };
  return detail::Rearrange<V>("compress", v, v, source, mask);
}
template <detail::IsVec V>
HWY_API V CompressNot(V v, detail::MaskOf<V> mask) {
  return Compress(v, Not(mask));
}
template <size_t N>
HWY_API Vec128<uint64_t, N> CompressBlocksNot(Vec128<uint64_t, N> v, Mask128<uint64_t, N> mask) {
  return CompressNot(v, mask);
}

#define HWY_NATIVE_EXPAND
template <detail::IsVec V>
HWY_API V Expand(V v, detail::MaskOf<V> mask) {
  const auto source = [](size_t i, const auto& chosen) {
    const auto earlier = static_cast<size_t>(std::count(chosen.data(), chosen.data() + i, -1));
    return chosen[i] != 0 ? earlier : detail::kNoLane;
  };
  return detail::Rearrange<V>("compress", v, v, source, mask);
}

}  // namespace hwy::HWY_NAMESPACE
