// Arms grow for a vector of pixels at once, a step at a time, until each has met its edge.

#include "kernels/stereo/arms.h"

#include <algorithm>

#include "kernels/validate.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/stereo/arms.cc"
#include <hwy/foreach_target.h>

#include "kernels/simd/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {
namespace {

constexpr int kShortestArm = 2;
static_assert(sizeof(Arms) == 4);

HWY_INLINE V8 Bytes(int value) {
  return hn::Set(D8(), static_cast<uint8_t>(std::clamp(value, 0, 255)));
}

// The arms of `count` pixels, along which the next pixels lie `step` apart.
HWY_INLINE V8 Grow(const uint8_t* pixels, int count, std::ptrdiff_t step, int reach, V8 tolerance) {
  const V8 own = LoadUpTo(D8(), pixels, count);
  const V8 lowest = hn::SaturatedSub(own, tolerance);
  const V8 span = hn::Sub(hn::SaturatedAdd(own, tolerance), lowest);
  V8 furthest = hn::Zero(D8());
  V8 length = hn::Zero(D8());
  HWY_UNROLL(1)
  for (int i = 0; i < reach; ++i) {
    pixels += step;
    furthest = hn::Max(furthest, hn::Sub(LoadUpTo(D8(), pixels, count), lowest));
    length = hn::Sub(length, hn::VecFromMask(D8(), hn::Le(furthest, span)));
  }
  return hn::Max(length, Bytes(std::min(kShortestArm, reach)));
}

void GrowArms(ImageView<const uint8_t> image, ArmOptions options, ImageView<Arms> arms) {
  const int reach = options.reach;
  const V8 tolerance = Bytes(options.tolerance);
  const int count = std::min(image.width, kLanes<D8>);
  // Near the sides, arms grow in a copy of the row, and are then cut back to the border.
  std::array<uint8_t, kLanes<D8> + 2 * kMaxRectangleArm> copy{};
  std::array<uint8_t, kLanes<D8> * sizeof(Arms)> found;
  for (int y = 0; y < image.height; ++y) {
    for (int start = 0; start < image.width; start += kLanes<D8>) {
      const int x = std::min(start, image.width - count);
      const uint8_t* pixels = &image.At(x, y);
      const uint8_t* row = pixels;
      if (x < reach || x + kLanes<D8> + reach > image.width) {
        const int before = std::min(x, reach);
        std::copy(pixels - before, pixels + std::min(kLanes<D8> + reach, image.width - x),
                  copy.begin() + reach - before);
        row = &copy[reach];
      }
      const V8 lane = hn::Iota(D8(), 0);
      const V8 left =
          hn::Min(Grow(row, kLanes<D8>, -1, reach, tolerance), hn::SaturatedAdd(Bytes(x), lane));
      const V8 right = hn::Min(Grow(row, kLanes<D8>, 1, reach, tolerance),
                               hn::SaturatedSub(Bytes(image.width - 1 - x), lane));
      const V8 up = Grow(pixels, count, -image.stride, std::min(reach, y), tolerance);
      const V8 down =
          Grow(pixels, count, image.stride, std::min(reach, image.height - 1 - y), tolerance);
      auto* out = reinterpret_cast<uint8_t*>(&arms.At(x, y));
      hn::StoreInterleaved4(left, right, up, down, D8(), count == kLanes<D8> ? out : found.data());
      if (count < kLanes<D8>) std::copy_n(found.begin(), count * sizeof(Arms), out);
    }
  }
}

int Longest(ImageView<const Arms> arms) {
  const int bytes = arms.width * int{sizeof(Arms)};
  V8 longest = hn::Zero(D8());
  for (int y = 0; y < arms.height; ++y) {
    const auto* row = reinterpret_cast<const uint8_t*>(arms.Row(y));
    for (int x = 0; x < bytes; x += kLanes<D8>) {
      longest = hn::Max(longest, LoadUpTo(D8(), row + x, bytes - x));
    }
  }
  return hn::ReduceMax(D8(), longest);
}

}  // namespace
}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace slotbench {

HWY_EXPORT(GrowArms);
HWY_EXPORT(Longest);

Status FindArms(ImageView<const uint8_t> image, const ArmOptions& options, ImageView<Arms> arms) {
  if (options.reach < 0 || options.reach > kMaxRectangleArm) {
    return Status::Error("the reach must be from 0 to 127");
  }
  if (options.tolerance < 0) return Status::Error("the arms' tolerance must not be negative");
  if (const Status status = ValidateFrames(image, arms); !status.ok()) return status;
  HWY_DYNAMIC_DISPATCH(GrowArms)(image, options, arms);
  return {};
}

int LongestArm(ImageView<const Arms> arms) { return HWY_DYNAMIC_DISPATCH(Longest)(arms); }

}  // namespace slotbench
#endif
