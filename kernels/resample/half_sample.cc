// Halves an image. A sum of four pixels is at most 1,020, so 16-bit lanes hold it.

#include <slotbench/resample.h>

#include "kernels/validate.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/resample/half_sample.cc"
#include <hwy/foreach_target.h>

#include "kernels/resample/blocks-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {
namespace {

template <class D>
struct HalfFilter {
  static constexpr int kIn = 2;
  static constexpr int kOut = 1;
  static constexpr int kOutputs = kLanes<D>;

  HWY_INLINE void operator()(const uint8_t* from, std::ptrdiff_t from_stride, uint8_t* to,
                             std::ptrdiff_t /*to_stride*/) const {
    const D d;
    const auto top = LoadTwo(d, from);
    const auto bottom = LoadTwo(d, from + from_stride);
    const auto first = hn::Add(WeighPairs<1, 1>(d, top[0]), WeighPairs<1, 1>(d, bottom[0]));
    const auto second = hn::Add(WeighPairs<1, 1>(d, top[1]), WeighPairs<1, 1>(d, bottom[1]));
    hn::StoreU(NarrowQuarters(d, first, second), d, to);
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
