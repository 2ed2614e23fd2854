// The thesis's binary tests, with one keypoint's pairs in the lanes.

#include <array>

#include "kernels/paper.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/brisk/binary_tests_paper.cc"
#include <hwy/foreach_target.h>

#include "kernels/simd/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {
namespace {

using Operands = std::array<int32_t, kMaxPairs>;

// The outcomes of one byte vector's worth of tests. Narrowing the masks first means that the bits
// are extracted once, which is the costly step on NEON.
HWY_INLINE hn::Mask<D8> CompareOperands(const int32_t* first, const int32_t* second) {
  const hn::RebindToSigned<D32> di32;
  std::array<hn::Mask<decltype(di32)>, 4> greater;
  HWY_UNROLL(4)
  for (int i = 0; i < 4; ++i) {
    greater[i] =
        hn::Gt(hn::Load(di32, first + i * kLanes<D32>), hn::Load(di32, second + i * kLanes<D32>));
  }
  return hn::OrderedDemote2MasksTo(D8(), D16(),
                                   hn::OrderedDemote2MasksTo(D16(), di32, greater[0], greater[1]),
                                   hn::OrderedDemote2MasksTo(D16(), di32, greater[2], greater[3]));
}

void FillAndCompare(ImageView<const int32_t> intensities, const PointPair* pairs, int pair_count,
                    ImageView<uint8_t> descriptors) {
  HWY_ALIGN Operands first{};
  HWY_ALIGN Operands second{};
  std::array<uint8_t, kMaxPairs / 8 + 8> bits{};  // StoreMaskBits may write 8 bytes.
  for (int keypoint = 0; keypoint < intensities.height; ++keypoint) {
    const int32_t* values = intensities.Row(keypoint);
    HWY_UNROLL(4)
    for (int i = 0; i < pair_count; ++i) {
      first[i] = values[pairs[i].first];
      second[i] = values[pairs[i].second];
    }
    for (int i = 0; i < pair_count; i += kLanes<D8>) {
      hn::StoreMaskBits(D8(), CompareOperands(&first[i], &second[i]), &bits[i / 8]);
    }
    hwy::CopyBytes(bits.data(), descriptors.Row(keypoint), static_cast<size_t>(descriptors.width));
  }
}

}  // namespace
}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace slotbench {

HWY_EXPORT(FillAndCompare);

void paper::BinaryTests(ImageView<const int32_t> intensities, const PointPair* pairs,
                        int pair_count, ImageView<uint8_t> descriptors) {
  HWY_DYNAMIC_DISPATCH(FillAndCompare)(intensities, pairs, pair_count, descriptors);
}

}  // namespace slotbench
#endif
