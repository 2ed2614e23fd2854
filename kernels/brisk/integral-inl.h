// An integral image, modulo 2^32, of only the tiles that some keypoint needs.
//
// At(x, y) stands for the sum of the pixels up to and including (x, y). Within a window that was
// covered it is off by a function of x and a function of y, because skipped tiles add nothing. Both
// cancel in the four corners of a box, whose sum is therefore exact if it fits in 32 bits.

#if defined(SLOTBENCH_KERNELS_BRISK_INTEGRAL_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef SLOTBENCH_KERNELS_BRISK_INTEGRAL_INL_H_
#undef SLOTBENCH_KERNELS_BRISK_INTEGRAL_INL_H_
#else
#define SLOTBENCH_KERNELS_BRISK_INTEGRAL_INL_H_
#endif

#include <slotbench/image.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "kernels/scratch_layout.h"
#include "kernels/simd/idioms-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {

// Each lane becomes the sum of itself and all before it.
template <class D>
HWY_INLINE hn::Vec<D> RunningSums(D d, hn::Vec<D> sums) {
  sums = hn::Add(sums, hn::ShiftLeftLanes<1>(d, sums));
  sums = hn::Add(sums, hn::ShiftLeftLanes<2>(d, sums));
  sums = hn::Add(sums, hn::ShiftLeftLanes<4>(d, sums));
  HWY_UNROLL(4)
  for (size_t lanes = 8; lanes < kLanes<D>; lanes *= 2) {
    sums = hn::Add(sums, hn::SlideUpLanes(d, hn::Broadcast<7>(sums), lanes));
  }
  return sums;
}

// Rows that are integrated together, so that their chains overlap and their sums stay in registers.
inline constexpr int kIntegralRows = 4;

// Continues from the row above `sums`. If the pixels end sooner, their last row repeats.
HWY_INLINE void IntegrateRows(ImageView<const uint8_t> pixels, uint32_t* HWY_RESTRICT sums,
                              std::ptrdiff_t stride) {
  const D32 d;
  const hn::Rebind<uint8_t, D16> bytes;
  std::array<const uint8_t*, kIntegralRows> rows;
  std::array<V32, kIntegralRows> before;
  for (int y = 0; y < kIntegralRows; ++y) {
    rows[y] = pixels.Row(std::min(y, pixels.height - 1));
    before[y] = hn::Zero(d);
  }
  const auto step = [&](std::ptrdiff_t x, const auto& load) SLOTBENCH_STEP {
    V16 columns = hn::Zero(D16());
    std::array<V16, kIntegralRows> local;
    HWY_UNROLL(4)
    for (int y = 0; y < kIntegralRows; ++y) {
      columns = hn::Add(columns, hn::PromoteTo(D16(), load(rows[y] + x)));
      local[y] = RunningSums(D16(), columns);
    }
    const V32 left_above = hn::Load(d, sums + x - stride);
    const V32 right_above = hn::Load(d, sums + x - stride + kLanes<D32>);
    HWY_UNROLL(4)
    for (int y = 0; y < kIntegralRows; ++y) {
      const V32 left = hn::Add(hn::PromoteLowerTo(d, local[y]), before[y]);
      const V32 right = hn::Add(hn::PromoteUpperTo(d, local[y]), before[y]);
      hn::Store(hn::Add(left, left_above), d, sums + x + y * stride);
      hn::Store(hn::Add(right, right_above), d, sums + x + y * stride + kLanes<D32>);
      before[y] = hn::BroadcastLane<kLanes<D32> - 1>(right);
    }
  };
  const std::ptrdiff_t rest = pixels.width % kLanes<D16>;
  const std::ptrdiff_t whole = pixels.width - rest;
  for (std::ptrdiff_t x = 0; x < whole; x += kLanes<D16>) {
    step(x, [&](const uint8_t* from) SLOTBENCH_STEP { return hn::LoadU(bytes, from); });
  }
  if (rest > 0) {
    step(whole, [&](const uint8_t* from) SLOTBENCH_STEP { return hn::LoadN(bytes, from, rest); });
  }
}

// The image is cut into bands of rows, and each band into at most 64 tiles: a bit for each.
class SparseIntegral {
 public:
  static constexpr int kBand = 16;

  SparseIntegral(ImageView<const uint8_t> image, ScratchLayout& layout)
      : image_(image),
        // An odd number of cache lines, so that the rows of a window do not evict each other.
        stride_(RoundUp(image.width, std::max(kLanes<D16>, 32)) + std::max(kLanes<D32>, 16)),
        band_array_(layout.Add<uint64_t>(bands())),
        sum_array_(layout.Add<uint32_t>(int64_t{stride_} * (image.height + kIntegralRows))) {
    while ((1 << tile_bits_) < std::max(kLanes<D16>, DivideRoundingUp(image.width, 64))) {
      ++tile_bits_;
    }
  }

  void Start(std::byte* memory) {
    needed_ = band_array_.In(memory);
    std::fill_n(needed_, bands(), 0);
    sums_ = {sum_array_.In(memory) + stride_, image_.width, image_.height, stride_};
  }

  // Asks for the pixels within `reach` of (x, y), all of which are in the image.
  void Cover(int x, int y, int reach) {
    const uint64_t tiles =
        (uint64_t{2} << ((x + reach) >> tile_bits_)) - (uint64_t{1} << ((x - reach) >> tile_bits_));
    const int last = (y + reach) / kBand;
    for (int band = (y - reach) / kBand; band <= last; ++band) needed_[band] |= tiles;
  }

  // Continues down to the band that ends with or after `end_row` - 1.
  HWY_NOINLINE void ComputeUpTo(int end_row) {
    const int end = DivideRoundingUp(end_row, kBand);
    for (int band = std::exchange(bands_done_, end); band < end; ++band) {
      const uint64_t above = band > 0 ? needed_[band - 1] : 0;
      const int top = band * kBand;
      const int bottom = std::min(top + kBand, image_.height);
      ForEachRun(needed_[band] & ~above, [&](int x, int width) HWY_ATTR {
        std::fill_n(&sums_.At(x, top - 1), RoundUp(width, kLanes<D16>), 0);
      });
      ForEachRun(needed_[band], [&](int x, int width) HWY_ATTR {
        for (int y = top; y < bottom; y += kIntegralRows) {
          IntegrateRows(image_.Crop(x, y, width, bottom - y), &sums_.At(x, y), stride_);
        }
      });
    }
  }

  ImageView<const uint32_t> sums() const { return sums_; }

 private:
  int bands() const { return DivideRoundingUp(image_.height, kBand); }

  // Calls use(x, width) for each run of neighbouring tiles.
  template <class Use>
  HWY_INLINE void ForEachRun(uint64_t tiles, const Use& use) const {
    while (tiles != 0) {
      const int first = std::countr_zero(tiles);
      const uint64_t past_run = tiles + (uint64_t{1} << first);
      const int end = std::min(std::countr_zero(past_run) << tile_bits_, image_.width);
      use(first << tile_bits_, end - (first << tile_bits_));
      tiles &= past_run;
    }
  }

  ImageView<const uint8_t> image_;
  int stride_;
  int tile_bits_ = 0;  // The logarithm of a tile's width.
  ScratchLayout::Array<uint64_t> band_array_;
  ScratchLayout::Array<uint32_t> sum_array_;  // With spare rows above and below.
  uint64_t* needed_ = nullptr;
  int bands_done_ = 0;
  ImageView<uint32_t> sums_;
};

}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
