// Highway's own contrib/algo and contrib/dot, unchanged, in the usual dispatch pattern.

#include <slotbench/benchmark.h>

#include <algorithm>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "harness/probes/contrib_kernels.cc"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include <hwy/contrib/algo/copy-inl.h>
#include <hwy/contrib/algo/count-inl.h>
#include <hwy/contrib/algo/find-inl.h>
#include <hwy/contrib/algo/minmax-inl.h>
#include <hwy/contrib/algo/transform-inl.h>
#include <hwy/contrib/dot/dot-inl.h>

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {
namespace {
namespace hn = hwy::HWY_NAMESPACE;

void Algorithms(const int16_t* in, size_t count, int16_t* out, int32_t* facts) {
  const hn::ScalableTag<int16_t> d;
  const auto positive = [](auto tag, auto v) HWY_ATTR { return hn::Gt(v, hn::Zero(tag)); };
  hn::Fill(d, int16_t{3}, count, out);
  facts[0] = static_cast<int32_t>(hn::CopyIf(d, in, count, out, positive) - out);
  hn::Replace(d, out, count, int16_t{-7}, int16_t{3});
  hn::Transform1(d, out, count, in, [](auto, auto a, auto b) HWY_ATTR { return hn::Mul(a, b); });
  hn::Copy(d, out, count, out + count);
  facts[1] = static_cast<int32_t>(hn::Find(d, int16_t{5}, in, count));
  facts[2] = static_cast<int32_t>(hn::CountIf(d, in, count, positive));
  facts[3] = hn::MinValue(d, in, count);
  facts[4] = hn::Dot::Compute<0>(d, in, out, count);
}

float FloatDot(const float* a, const float* b, size_t count) {
  return hn::Dot::Compute<0>(hn::ScalableTag<float>(), a, b, count);
}

}  // namespace
}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace slotbench {
HWY_EXPORT(Algorithms);
HWY_EXPORT(FloatDot);

namespace {

void PlainAlgorithms(const int16_t* in, size_t count, int16_t* out, int32_t* facts) {
  const auto positive = [](int16_t value) { return value > 0; };
  std::fill_n(out, count, 3);
  facts[0] = static_cast<int32_t>(std::copy_if(in, in + count, out, positive) - out);
  std::replace(out, out + count, 3, -7);
  for (size_t i = 0; i < count; ++i) out[count + i] = out[i] = static_cast<int16_t>(out[i] * in[i]);
  facts[1] = static_cast<int32_t>(std::find(in, in + count, 5) - in);
  facts[2] = static_cast<int32_t>(std::count_if(in, in + count, positive));
  facts[3] = *std::min_element(in, in + count);
  facts[4] = std::inner_product(in, in + count, out, 0);
}

const Kernel kAlgorithms("contrib_algo", [](Case& c) {
  const int count = c.width();
  const int16_t* in = c.Input<int16_t>("in", count, 1, {-9, 9}).data;
  int16_t* out = c.Output<int16_t>("out", 2 * count, 1).data;
  int32_t* facts = c.Output<int32_t>("facts", 5, 1).data;
  c.Reference([=] { PlainAlgorithms(in, count, out, facts); });
  c.Variant("tuned", [=] { HWY_DYNAMIC_DISPATCH(Algorithms)(in, count, out, facts); });
});

// Small whole numbers, whose sum is the same in any order.
const Kernel kDot("contrib_dot", [](Case& c) {
  const ImageView<const uint8_t> image = c.Image();
  std::vector<float> values(image.Row(0), image.Row(0) + image.width);
  for (float& value : values) value = static_cast<float>(static_cast<int>(value) % 16);
  float* dot = c.Output<float>("dot", 1, 1).data;
  c.Reference(
      [=] { *dot = std::inner_product(values.begin(), values.end(), values.begin(), 0.0F); });
  c.Variant("tuned", [=] {
    *dot = HWY_DYNAMIC_DISPATCH(FloatDot)(values.data(), values.data(), values.size());
  });
});

}  // namespace
}  // namespace slotbench
#endif
