// MulAdd rounds once on some targets and twice on others, so this kernel needs a tolerance.

#include "blur.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "blur.cc"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace edges::HWY_NAMESPACE {
namespace {
namespace hn = hwy::HWY_NAMESPACE;

template <class D>
HWY_INLINE void BlurStep(D d, const float* centre, std::ptrdiff_t stride, float* out) {
  const auto across = hn::Add(hn::LoadU(d, centre - 1), hn::LoadU(d, centre + 1));
  const auto down = hn::Add(hn::LoadU(d, centre - stride), hn::LoadU(d, centre + stride));
  const auto around = hn::Mul(hn::Add(across, down), hn::Set(d, kBlurNeighbour));
  hn::StoreU(hn::MulAdd(hn::LoadU(d, centre), hn::Set(d, kBlurCentre), around), d, out);
}

void BlurRow(const float* HWY_RESTRICT row, std::ptrdiff_t stride, float* HWY_RESTRICT out,
             std::ptrdiff_t width) {
  const hn::ScalableTag<float> d;
  const auto lanes = static_cast<std::ptrdiff_t>(hn::Lanes(d));
  std::ptrdiff_t x = 0;
  for (; x + lanes <= width; x += lanes) BlurStep(d, row + x, stride, out + x);
  for (; x < width; ++x) BlurStep(hn::CappedTag<float, 1>(), row + x, stride, out + x);
}

}  // namespace
}  // namespace edges::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace edges {
HWY_EXPORT(BlurRow);

void Blur(slotbench::ImageView<const float> image, slotbench::ImageView<float> out) {
  for (int y = 0; y < image.height; ++y) {
    HWY_DYNAMIC_DISPATCH(BlurRow)(image.Row(y), image.stride, out.Row(y), image.width);
  }
}

}  // namespace edges
#endif
