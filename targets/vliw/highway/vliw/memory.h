// Loads and stores. A predicated access touches only its own lanes.
#pragma once

#include "vliw/lookup.h"

namespace hwy::HWY_NAMESPACE {
namespace detail {

template <class V>
using BitsLane = MakeUnsigned<TFromV<V>>;

template <typename Lane>
Lane ReadLane(const void* base, std::ptrdiff_t byte) {
  Lane lane;
  __builtin_memcpy(&lane, static_cast<const char*>(base) + byte, sizeof lane);
  return lane;
}

template <typename Lane>
void WriteLane(void* base, std::ptrdiff_t byte, Lane lane) {
  __builtin_memcpy(static_cast<char*>(base) + byte, &lane, sizeof lane);
}

}  // namespace detail

template <class D>
HWY_API VFromD<D> LoadU(D d, const TFromD<D>* from) {
  using Lane = detail::BitsLane<VFromD<D>>;
  const auto read = [](size_t i, const void* base, size_t) {
    return detail::ReadLane<Lane>(base, static_cast<std::ptrdiff_t>(i * sizeof(Lane)));
  };
  return {vliw::Build<detail::BitsOf<VFromD<D>>>("load", read, from, d.MaxBytes()).raw};
}
template <class D>
HWY_API VFromD<D> Load(D d, const TFromD<D>* from) {
  return LoadU(d, from);
}
template <class D>
HWY_API VFromD<D> LoadDup128(D d, const TFromD<D>* from) {
  if constexpr (d.MaxBlocks() == 1) return LoadU(d, from);
  return BroadcastBlock<0>(ResizeBitCast(d, LoadU(Full128<TFromD<D>>(), from)));
}

template <class D>
HWY_API VFromD<D> MaskedLoad(MFromD<D> mask, D d, const TFromD<D>* from) {
  using Lane = detail::BitsLane<VFromD<D>>;
  const auto read = [](size_t i, const void* base, size_t, const auto& chosen) {
    const auto byte = static_cast<std::ptrdiff_t>(i * sizeof(Lane));
    return chosen[i] != 0 ? detail::ReadLane<Lane>(base, byte) : Lane{0};
  };
  return {vliw::Build<detail::BitsOf<VFromD<D>>>("load", read, from, d.MaxBytes(), mask).raw};
}
template <class D>
HWY_API VFromD<D> MaskedLoadOr(VFromD<D> otherwise, MFromD<D> mask, D d, const TFromD<D>* from) {
  return IfThenElse(mask, MaskedLoad(mask, d, from), otherwise);
}

#define HWY_NATIVE_LOAD_N
template <class D>
HWY_API VFromD<D> LoadN(D d, const TFromD<D>* from, size_t count) {
  return MaskedLoad(FirstN(d, count), d, from);
}
template <class D>
HWY_API VFromD<D> LoadNOr(VFromD<D> otherwise, D d, const TFromD<D>* from, size_t count) {
  return MaskedLoadOr(otherwise, FirstN(d, count), d, from);
}

template <class D>
HWY_API void StoreU(VFromD<D> v, D d, TFromD<D>* to) {
  const auto write = [](void* base, size_t, const auto& lanes) {
    __builtin_memcpy(base, lanes.data(), D().MaxBytes());
  };
  vliw::Issue("store", write, to, d.MaxBytes(), detail::Bits(v));
}
template <class D>
HWY_API void Store(VFromD<D> v, D d, TFromD<D>* to) {
  StoreU(v, d, to);
}
template <class D>
HWY_API void Stream(VFromD<D> v, D d, TFromD<D>* to) {
  StoreU(v, d, to);
}
template <class D>
HWY_API void BlendedStore(VFromD<D> v, MFromD<D> mask, D d, TFromD<D>* to) {
  const auto write = [](void* base, size_t, const auto& lanes, const auto& chosen) {
    for (size_t i = 0; i < HWY_MAX_LANES_D(D); ++i) {
      const auto byte = static_cast<std::ptrdiff_t>(i * sizeof lanes[i]);
      if (chosen[i] != 0) detail::WriteLane(base, byte, lanes[i]);
    }
  };
  vliw::Issue("store", write, to, d.MaxBytes(), detail::Bits(v), mask);
}

#define HWY_NATIVE_STORE_N
template <class D>
HWY_API void StoreN(VFromD<D> v, D d, TFromD<D>* to, size_t count) {
  BlendedStore(v, FirstN(d, count), d, to);
}

template <class D, typename Index>
HWY_API auto SetTableIndices(D d, const Index* indices) {
  return IndicesFromVec(d, LoadU(Rebind<Index, D>(), indices));
}

// ---- Predicates as bits in memory

template <class D>
HWY_API MFromD<D> LoadMaskBits(D d, const uint8_t* bits) {
  const auto read = [](size_t i, const uint8_t* base, size_t) {
    return -(base[i / 8] >> i % 8 & 1);
  };
  return vliw::Build<MFromD<D>>("load.predicate", read, bits, (d.MaxLanes() + 7) / 8);
}
template <class D>
HWY_API size_t StoreMaskBits(D d, MFromD<D> mask, uint8_t* bits) {
  const auto write = [](uint8_t* base, size_t bytes, const auto& chosen) {
    for (size_t i = 0; i < bytes; ++i) base[i] = 0;
    for (size_t i = 0; i < HWY_MAX_LANES_D(D); ++i) {
      base[i / 8] |= static_cast<uint8_t>((chosen[i] & 1) << i % 8);
    }
  };
  const size_t bytes = (d.MaxLanes() + 7) / 8;
  vliw::Issue("store.predicate", write, bits, bytes, mask);
  return bytes;
}

// ---- Compressed and expanded accesses

template <class D>
HWY_API size_t CompressStore(VFromD<D> v, MFromD<D> mask, D d, TFromD<D>* to) {
  StoreU(Compress(v, mask), d, to);
  return CountTrue(d, mask);
}
template <class D>
HWY_API size_t CompressBlendedStore(VFromD<D> v, MFromD<D> mask, D d, TFromD<D>* to) {
  const size_t count = CountTrue(d, mask);
  StoreN(Compress(v, mask), d, to, count);
  return count;
}
template <detail::IsVec V>
HWY_API V CompressBits(V v, const uint8_t* bits) {
  return Compress(v, LoadMaskBits(DFromV<V>(), bits));
}
template <class D>
HWY_API size_t CompressBitsStore(VFromD<D> v, const uint8_t* bits, D d, TFromD<D>* to) {
  return CompressStore(v, LoadMaskBits(d, bits), d, to);
}
template <class D>
HWY_API VFromD<D> LoadExpand(MFromD<D> mask, D d, const TFromD<D>* from) {
  return Expand(LoadU(d, from), mask);
}

}  // namespace hwy::HWY_NAMESPACE
