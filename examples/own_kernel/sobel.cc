// An ordinary Highway kernel: nothing in it is particular to a target.

#include "sobel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sobel.cc"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace edges::HWY_NAMESPACE {
namespace {
namespace hn = hwy::HWY_NAMESPACE;

// The gradients of a vector of pixels. They lie between -1,020 and 1,020.
template <class D>
HWY_INLINE void SobelStep(D d, const uint8_t* centre, std::ptrdiff_t stride, int16_t* out) {
  const hn::Rebind<uint8_t, D> bytes;
  const auto difference = [&](const uint8_t* at) HWY_ATTR {
    return hn::Sub(hn::PromoteTo(d, hn::LoadU(bytes, at + 1)),
                   hn::PromoteTo(d, hn::LoadU(bytes, at - 1)));
  };
  const auto outer = hn::Add(difference(centre - stride), difference(centre + stride));
  hn::StoreU(hn::Add(outer, hn::ShiftLeft<1>(difference(centre))), d, out);
}

// Restricted pointers let a pipelined machine load the next pixels before it has stored these.
void SobelRow(const uint8_t* HWY_RESTRICT row, std::ptrdiff_t stride, int16_t* HWY_RESTRICT out,
              std::ptrdiff_t width) {
  const hn::ScalableTag<int16_t> d;
  const auto lanes = static_cast<std::ptrdiff_t>(hn::Lanes(d));
  std::ptrdiff_t x = 0;
  for (; x + lanes <= width; x += lanes) SobelStep(d, row + x, stride, out + x);
  for (; x < width; ++x) SobelStep(hn::CappedTag<int16_t, 1>(), row + x, stride, out + x);
}

}  // namespace
}  // namespace edges::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace edges {
HWY_EXPORT(SobelRow);

void SobelX(slotbench::ImageView<const uint8_t> image, slotbench::ImageView<int16_t> out) {
  for (int y = 0; y < image.height; ++y) {
    HWY_DYNAMIC_DISPATCH(SobelRow)(image.Row(y), image.stride, out.Row(y), image.width);
  }
}

}  // namespace edges
#endif
