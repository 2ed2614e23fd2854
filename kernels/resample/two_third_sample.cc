// Reduces an image to two thirds. The filter separates: 4c + 2h + 2v + m is twice the 2c + h of the
// outer row plus the 2v + m of the middle one. It is at most 2,295, so 16-bit lanes hold it.

#include <slotbench/resample.h>

#include "kernels/validate.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/resample/two_third_sample.cc"
#include <hwy/foreach_target.h>

#include "kernels/resample/blocks-inl.h"
#include "kernels/simd/resampling-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {
namespace {

template <class D>
class TwoThirdFilter {
 public:
  static constexpr int kIn = 3;
  static constexpr int kOut = 2;
  static constexpr int kOutputs = kLanes<D>;

  HWY_INLINE TwoThirdFilter() : triples_() {}

  HWY_INLINE void operator()(InRows<kIn> from, OutRows<kOut> to) const {
    const Sums top = triples_.template Load<2>(from[0]);
    const Sums middle = triples_.template Load<1>(from[1]);
    const Sums bottom = triples_.template Load<2>(from[2]);
    hn::StoreU(Blend(top, middle), D(), to[0]);
    hn::StoreU(Blend(bottom, middle), D(), to[1]);
  }

 private:
  using Sums = typename TripleSums<D>::Sums;

  HWY_INLINE static hn::Vec<D> Blend(const Sums& outer, const Sums& middle) {
    return TripleSums<D>::Narrow(DivideRounding<9>(hn::Add(outer[0], middle[0])),
                                 DivideRounding<9>(hn::Add(outer[1], middle[1])));
  }

  TripleSums<D> triples_;
};

void ReduceToTwoThirds(ImageView<const uint8_t> image, ImageView<uint8_t> out) {
  FilterBlocks<TwoThirdFilter>(image, out);
}

}  // namespace
}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace slotbench {

HWY_EXPORT(ReduceToTwoThirds);

Status TwoThirdSample(ImageView<const uint8_t> image, ImageView<uint8_t> out) {
  if (const Status status = ValidateViews(image, out); !status.ok()) return status;
  if (!HasSize(out, TwoThirdSize(image.width), TwoThirdSize(image.height))) {
    return Status::Error("each side of the output must be the TwoThirdSize of the image's");
  }
  if (!out.empty()) HWY_DYNAMIC_DISPATCH(ReduceToTwoThirds)(image, out);
  return {};
}

}  // namespace slotbench
#endif
