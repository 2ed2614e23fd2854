// Accesses that are not one contiguous vector: gathers, scatters and interleaved channels.
#pragma once

#include "../../records.h"
#include "vliw/memory.h"

namespace hwy::HWY_NAMESPACE {
namespace detail {

// The cost of a gather or scatter grows with its lanes, so the name of its row counts them.
template <class D>
constexpr const char* RowByLanes(const std::array<const char*, 3>& rows) {
  return rows[HWY_MAX_LANES_D(D) <= 8 ? 0 : HWY_MAX_LANES_D(D) <= 16 ? 1 : 2];
}

// The pass cannot know the extent of a gather or scatter, so each lane reports itself.
template <typename Lane>
std::ptrdiff_t Reported(const void* base, std::ptrdiff_t byte, bool writes) {
  if (slotbench_measuring) {
    SlotbenchOnAccess(static_cast<const char*>(base) + byte, sizeof(Lane), writes ? 1 : 0, nullptr);
  }
  return byte;
}

template <std::ptrdiff_t kScale, class D>
HWY_INLINE VFromD<D> Gather(MFromD<D> mask, D, const TFromD<D>* from,
                            VFromD<RebindToSigned<D>> at) {
  using Lane = BitsLane<VFromD<D>>;
  const auto read = [](size_t i, const void* base, size_t, const auto& chosen, const auto& lanes) {
    return chosen[i] != 0 ? ReadLane<Lane>(base, Reported<Lane>(base, lanes[i] * kScale, false))
                          : Lane{0};
  };
  constexpr const char* kRow = RowByLanes<D>({"gather.8", "gather.16", "gather.32"});
  return {vliw::Build<BitsOf<VFromD<D>>>(kRow, read, from, size_t{0}, mask, at).raw};
}

template <std::ptrdiff_t kScale, class D>
HWY_INLINE void Scatter(VFromD<D> v, MFromD<D> mask, D, TFromD<D>* to,
                        VFromD<RebindToSigned<D>> at) {
  const auto write = [](void* base, size_t, const auto& values, const auto& chosen,
                        const auto& lanes) {
    for (size_t i = 0; i < HWY_MAX_LANES_D(D); ++i) {
      if (chosen[i] != 0)
        WriteLane(base, Reported<TFromD<D>>(base, lanes[i] * kScale, true), values[i]);
    }
  };
  constexpr const char* kRow = RowByLanes<D>({"scatter.8", "scatter.16", "scatter.32"});
  vliw::Issue(kRow, write, to, size_t{0}, Bits(v), mask, at);
}

// Lane i of the result is lane source(i) of three vectors in a row. That takes two permutes.
template <class V, class Source>
HWY_INLINE V RearrangeThree(V a, V b, V c, Source) {
  constexpr size_t kCount = V::kPrivateN;
  return Rearrange<V>("permute", Rearrange<V>("permute", a, b, Source{}), c,
                      [](size_t i) { return Source{}(i) < 2 * kCount ? i : Source{}(i)-kCount; });
}

template <size_t kChannel, class V>
HWY_INLINE V ChannelOfThree(V a, V b, V c) {
  return RearrangeThree(a, b, c, [](size_t i) { return 3 * i + kChannel; });
}

template <size_t kPart, class V>
HWY_INLINE V InterleaveThree(V a, V b, V c) {
  return RearrangeThree(a, b, c, [](size_t i) {
    const size_t position = kPart * V::kPrivateN + i;
    return position % 3 * V::kPrivateN + position / 3;
  });
}

}  // namespace detail

#define HWY_NATIVE_GATHER
template <class D, class VI>
HWY_API VFromD<D> MaskedGatherIndex(MFromD<D> mask, D d, const TFromD<D>* base, VI indices) {
  return detail::Gather<sizeof(TFromD<D>)>(mask, d, base, indices);
}
template <class D, class VI>
HWY_API VFromD<D> MaskedGatherIndexOr(VFromD<D> otherwise, MFromD<D> mask, D d,
                                      const TFromD<D>* base, VI indices) {
  return IfThenElse(mask, MaskedGatherIndex(mask, d, base, indices), otherwise);
}
template <class D, class VI>
HWY_API VFromD<D> GatherIndex(D d, const TFromD<D>* base, VI indices) {
  return MaskedGatherIndex(FirstN(d, d.MaxLanes()), d, base, indices);
}
template <class D, class VI>
HWY_API VFromD<D> GatherOffset(D d, const TFromD<D>* base, VI offsets) {
  return detail::Gather<1>(FirstN(d, d.MaxLanes()), d, base, offsets);
}

#define HWY_NATIVE_SCATTER
template <class D, class VI>
HWY_API void MaskedScatterIndex(VFromD<D> v, MFromD<D> mask, D d, TFromD<D>* base, VI indices) {
  detail::Scatter<sizeof(TFromD<D>)>(v, mask, d, base, indices);
}
template <class D, class VI>
HWY_API void ScatterIndex(VFromD<D> v, D d, TFromD<D>* base, VI indices) {
  MaskedScatterIndex(v, FirstN(d, d.MaxLanes()), d, base, indices);
}
template <class D, class VI>
HWY_API void ScatterOffset(VFromD<D> v, D d, TFromD<D>* base, VI offsets) {
  detail::Scatter<1>(v, FirstN(d, d.MaxLanes()), d, base, offsets);
}

#define HWY_NATIVE_LOAD_STORE_INTERLEAVED
#define HWY_NATIVE_LOAD_STORE_SPECIAL_FLOAT_INTERLEAVED
template <class D, class V = VFromD<D>>
HWY_API void LoadInterleaved2(D d, const TFromD<D>* from, V& v0, V& v1) {
  const V a = LoadU(d, from);
  const V b = LoadU(d, from + d.MaxLanes());
  v0 = detail::Rearrange<V>("permute", a, b, [](size_t i) { return 2 * i; });
  v1 = detail::Rearrange<V>("permute", a, b, [](size_t i) { return 2 * i + 1; });
}
template <class D, class V = VFromD<D>>
HWY_API void LoadInterleaved3(D d, const TFromD<D>* from, V& v0, V& v1, V& v2) {
  const V a = LoadU(d, from);
  const V b = LoadU(d, from + d.MaxLanes());
  const V c = LoadU(d, from + 2 * d.MaxLanes());
  v0 = detail::ChannelOfThree<0>(a, b, c);
  v1 = detail::ChannelOfThree<1>(a, b, c);
  v2 = detail::ChannelOfThree<2>(a, b, c);
}
template <class D, class V = VFromD<D>>
HWY_API void LoadInterleaved4(D d, const TFromD<D>* from, V& v0, V& v1, V& v2, V& v3) {
  std::array<V, 2> even;
  std::array<V, 2> odd;
  LoadInterleaved2(d, from, even[0], odd[0]);
  LoadInterleaved2(d, from + 2 * d.MaxLanes(), even[1], odd[1]);
  const auto first = [](size_t i) { return 2 * i; };
  const auto second = [](size_t i) { return 2 * i + 1; };
  v0 = detail::Rearrange<V>("permute", even[0], even[1], first);
  v1 = detail::Rearrange<V>("permute", odd[0], odd[1], first);
  v2 = detail::Rearrange<V>("permute", even[0], even[1], second);
  v3 = detail::Rearrange<V>("permute", odd[0], odd[1], second);
}

namespace detail {

template <size_t kPart, class V>
HWY_INLINE V InterleaveTwo(V a, V b) {
  return Rearrange<V>("interleave", a, b, [](size_t i) {
    const size_t position = kPart * V::kPrivateN + i;
    return position % 2 * V::kPrivateN + position / 2;
  });
}

}  // namespace detail

template <class D, class V = VFromD<D>>
HWY_API void StoreInterleaved2(V v0, V v1, D d, TFromD<D>* to) {
  StoreU(detail::InterleaveTwo<0>(v0, v1), d, to);
  StoreU(detail::InterleaveTwo<1>(v0, v1), d, to + d.MaxLanes());
}
template <class D, class V = VFromD<D>>
HWY_API void StoreInterleaved3(V v0, V v1, V v2, D d, TFromD<D>* to) {
  StoreU(detail::InterleaveThree<0>(v0, v1, v2), d, to);
  StoreU(detail::InterleaveThree<1>(v0, v1, v2), d, to + d.MaxLanes());
  StoreU(detail::InterleaveThree<2>(v0, v1, v2), d, to + 2 * d.MaxLanes());
}
template <class D, class V = VFromD<D>>
HWY_API void StoreInterleaved4(V v0, V v1, V v2, V v3, D d, TFromD<D>* to) {
  StoreInterleaved2(detail::InterleaveTwo<0>(v0, v2), detail::InterleaveTwo<0>(v1, v3), d, to);
  StoreInterleaved2(detail::InterleaveTwo<1>(v0, v2), detail::InterleaveTwo<1>(v1, v3), d,
                    to + 2 * d.MaxLanes());
}

}  // namespace hwy::HWY_NAMESPACE
