// StereoMatcher's texture test: the sum over the left window of the prefilter's response.

#if defined(SLOTBENCH_KERNELS_STEREO_TEXTURE_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef SLOTBENCH_KERNELS_STEREO_TEXTURE_INL_H_
#undef SLOTBENCH_KERNELS_STEREO_TEXTURE_INL_H_
#else
#define SLOTBENCH_KERNELS_STEREO_TEXTURE_INL_H_
#endif

#include <slotbench/stereo.h>

#include "kernels/scratch_layout.h"
#include "kernels/simd/differences-inl.h"
#include "kernels/simd/runs-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {

// The sum is at most half the largest cost, so it fits in a Cost.
template <typename Cost>
class Texture {
 public:
  Texture(ScratchLayout& layout, const StereoOptions& options, int pixels)
      : options_(options),
        pixels_(pixels),
        columns_(layout.Take<Cost>(room())),
        sums_(layout.Take<Cost>(room())) {}

  void Clear() const { hwy::ZeroBytes(columns_, static_cast<size_t>(room()) * sizeof(Cost)); }

  // Moves the window down a row, given each column's entering and leaving pixel.
  HWY_NOINLINE void Advance(const hwy::MakeUnsigned<Cost>* HWY_RESTRICT pairs) const {
    using Change = PairChange<7>;
    const hn::RebindToUnsigned<D> du;
    const auto flat = hn::Set(du, static_cast<uint16_t>(options_.prefilter_cap * 0x0101));
    Cost* HWY_RESTRICT columns = columns_;
    for (std::ptrdiff_t x = 0, end = pixels_ + options_.block - 1; x < end; x += kLanes<D>) {
      const V8 response =
          Change::Distances(hn::BitCast(D8(), hn::Load(du, pairs + x)), hn::BitCast(D8(), flat));
      const V16 before = hn::BitCast(D16(), hn::Load(D(), columns + x));
      hn::Store(hn::BitCast(D(), Change::Add(before, Change::Weigh(response))), D(), columns + x);
    }
  }

  HWY_NOINLINE void DropFlat(Cost* HWY_RESTRICT disparity) const {
    SumRuns(columns_, options_.block, pixels_, sums_);
    const auto flattest = hn::Set(
        D(),
        static_cast<Cost>(std::min<int>(options_.texture_threshold - 1, hwy::LimitsMax<Cost>())));
    const auto invalid = hn::Set(D(), InvalidDisparity(options_.min_disparity));
    const Cost* HWY_RESTRICT sums = sums_;
    for (std::ptrdiff_t x = 0, end = pixels_; x < end; x += kLanes<D>) {
      const auto textured = hn::Gt(hn::Load(D(), sums + x), flattest);
      hn::StoreU(hn::IfThenElse(textured, hn::LoadU(D(), disparity + x), invalid), D(),
                 disparity + x);
    }
  }

 private:
  using D = hn::ScalableTag<Cost>;

  int room() const { return pixels_ + options_.block + 2 * kLanes<D>; }

  const StereoOptions& options_;
  int pixels_;
  Cost* columns_;
  Cost* sums_;
};

}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
