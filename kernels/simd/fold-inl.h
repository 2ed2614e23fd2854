// Reduces many vectors across their lanes at once, by a tree whose every node merges two vectors.
// That takes three instructions a vector, where reducing each by itself takes three for each level.

#if defined(SLOTBENCH_KERNELS_SIMD_FOLD_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef SLOTBENCH_KERNELS_SIMD_FOLD_INL_H_
#undef SLOTBENCH_KERNELS_SIMD_FOLD_INL_H_
#else
#define SLOTBENCH_KERNELS_SIMD_FOLD_INL_H_
#endif

#include "kernels/simd/idioms-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {

// Gives kCount parts, which lie kStride apart, a lane each (or if kWholeBlocks, a 16-byte block).
template <int kCount, bool kWholeBlocks, int kStride = 1, class Part, class Merge>
HWY_INLINE auto FoldTree(const Part& part, const Merge& merge, int first = 0) {
  if constexpr (kCount == 1) {
    return part(first);
  } else {
    const auto a = FoldTree<kCount / 2, kWholeBlocks, kStride * 2>(part, merge, first);
    const auto b = FoldTree<kCount / 2, kWholeBlocks, kStride * 2>(part, merge, first + kStride);
    const hn::DFromV<decltype(a)> d;
    if constexpr (kWholeBlocks) {
      return merge(hn::InterleaveLowerBlocks(d, a, b), hn::InterleaveUpperBlocks(d, a, b));
    } else {
      return merge(hn::InterleaveLower(d, a, b), hn::InterleaveUpper(d, a, b));
    }
  }
}

// Lane i of the result is all the lanes of vector i, merged. Lanes move within their blocks first,
// which is cheap everywhere.
template <class D, class Merge>
HWY_INLINE hn::Vec<D> FoldLanes(D d, const hn::TFromD<D>* vectors, const Merge& merge) {
  constexpr int kPerBlock = 16 / sizeof(hn::TFromD<D>);
  const auto vector = [&](int i) SLOTBENCH_STEP { return hn::Load(d, vectors + i * kLanes<D>); };
  const auto block = [&](int i) SLOTBENCH_STEP {
    auto folded = FoldTree<kPerBlock, false>(vector, merge, i * kPerBlock);
    Settle(folded);
    return folded;
  };
  return FoldTree<kLanes<D> / kPerBlock, true>(block, merge);
}

struct Lesser {
  template <class V>
  HWY_INLINE V operator()(V a, V b) const {
    return hn::Min(a, b);
  }
};

template <class D>
HWY_INLINE hn::Vec<D> LeastOfEach(D d, const hn::TFromD<D>* vectors) {
#if HWY_TARGET_IS_NEON && HWY_ARCH_ARM_A64
  if constexpr (std::is_same_v<hn::TFromD<D>, int16_t>) {
    const auto pair = [&](int i) HWY_ATTR {
      return vpminq_s16(vld1q_s16(vectors + 16 * i), vld1q_s16(vectors + 16 * i + 8));
    };
    return hn::Vec<D>(vpminq_s16(vpminq_s16(pair(0), pair(1)), vpminq_s16(pair(2), pair(3))));
  }
#endif
  return FoldLanes(d, vectors, Lesser());
}

// sum + value in the lanes of the mask, wrapping around.
template <class D>
HWY_INLINE hn::Vec<D> AddWhere(D d, hn::Mask<D> mask, hn::Vec<D> value, hn::Vec<D> sum) {
  if constexpr (HWY_TARGET_IS_NEON) {
    // One instruction, if the compiler is kept from rearranging it.
    auto minus_one = hn::VecFromMask(d, mask);
    Settle(minus_one);
    sum = hn::NegMulAdd(minus_one, value, sum);
    Settle(sum);
    return sum;
  }
  if constexpr (HWY_NATIVE_MASK) return hn::MaskedAddOr(sum, mask, sum, value);
  return hn::Add(sum, hn::IfThenElseZero(mask, value));
}

// kept[i] = min(kept[i], more[i]), for a whole number of vectors.
template <typename T>
HWY_NOINLINE void KeepLesser(const T* HWY_RESTRICT more, T* HWY_RESTRICT kept, int vectors) {
  using D = hn::ScalableTag<T>;
  for (std::ptrdiff_t i = 0; i < std::ptrdiff_t{vectors} * kLanes<D>; i += kLanes<D>) {
    hn::Store(hn::Min(hn::Load(D(), kept + i), hn::Load(D(), more + i)), D(), kept + i);
  }
}

}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
