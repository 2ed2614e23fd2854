// Halves an image. A sum of four pixels is at most 1,020, so 16-bit lanes hold it.

#include <slotbench/resample.h>

#include "kernels/validate.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/resample/half_sample.cc"
#include <hwy/foreach_target.h>

#include "kernels/resample/blocks-inl.h"
#include "kernels/simd/resampling-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {
namespace {

template <class D>
struct HalfFilter {
  static constexpr int kIn = 2;
  static constexpr int kOut = 1;
  static constexpr int kOutputs = kLanes<D>;

  HWY_INLINE void operator()(InRows<kIn> from, OutRows<kOut> to) const {
    const D d;
    const auto top = LoadPairs(d, from[0]);
    const auto bottom = LoadPairs(d, from[1]);
    StoreQuarters(AddPairs(d, WeighPairs<1, 1>(d, top[0]), bottom[0]),
                  AddPairs(d, WeighPairs<1, 1>(d, top[1]), bottom[1]), d, to[0]);
  }
};

void Halve(ImageView<const uint8_t> image, ImageView<uint8_t> out) {
  FilterBlocks<HalfFilter>(image, out);
}

}  // namespace
}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace slotbench {

HWY_EXPORT(Halve);

Status HalfSample(ImageView<const uint8_t> image, ImageView<uint8_t> out) {
  if (const Status status = ValidateViews(image, out); !status.ok()) return status;
  if (!HasSize(out, HalfSize(image.width), HalfSize(image.height))) {
    return Status::Error("each side of the output must be the HalfSize of the image's");
  }
  if (!out.empty()) HWY_DYNAMIC_DISPATCH(Halve)(image, out);
  return {};
}

}  // namespace slotbench
#endif
