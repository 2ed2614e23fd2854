// The filters that make matching blind to brightness. Both give values from 0 to twice their cap,
// a row at a time, in rows of RowRoom bytes.

#if defined(SLOTBENCH_KERNELS_STEREO_PREFILTER_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef SLOTBENCH_KERNELS_STEREO_PREFILTER_INL_H_
#undef SLOTBENCH_KERNELS_STEREO_PREFILTER_INL_H_
#else
#define SLOTBENCH_KERNELS_STEREO_PREFILTER_INL_H_
#endif

#include <slotbench/image.h>

#include <algorithm>

#include "kernels/scratch_layout.h"
#include "kernels/simd/differences-inl.h"
#include "kernels/simd/runs-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {

// A row of scratch memory, with room for whole vectors at any of its pixels.
constexpr int RowRoom(int width) { return RoundUp(width, kLanes<D8>) + 2 * kLanes<D8>; }

// Copies of three rows, each with its edge pixels repeated once, so that filters need no tails.
class RowCopies {
 public:
  RowCopies(ScratchLayout& layout, int width)
      : room_(RowRoom(width)), rows_(layout.Take<uint8_t>(3 * int64_t{room_})) {}

  // Returns where pixel -1 is. A copy is kept until its slot is wanted for another row.
  const uint8_t* Of(ImageView<const uint8_t> image, int y) {
    const int slot = y % 3;
    uint8_t* copy = rows_ + std::ptrdiff_t{slot} * room_;
    if (held_[slot] != y) {
      held_[slot] = y;
      hwy::CopyBytes(image.Row(y), copy + 1, static_cast<size_t>(image.width));
      copy[0] = copy[1];
      copy[image.width + 1] = copy[image.width];
    }
    return copy;
  }

 private:
  int room_;
  uint8_t* rows_;
  std::array<int, 3> held_{-1, -1, -1};
};

template <class D>
HWY_INLINE hn::Vec<D> LoadPixels(D d, const uint8_t* from) {
  return hn::PromoteTo(d, hn::LoadU(hn::Rebind<uint8_t, D>(), from));
}

// A signed response, clamped to the cap and moved up by it.
template <class D>
HWY_INLINE auto Capped(hn::Vec<D> response, D d, int cap) {
  const auto limit = hn::Set(d, static_cast<int8_t>(cap));
  return hn::BitCast(hn::RebindToUnsigned<D>(),
                     hn::Add(hn::Clamp(response, hn::Neg(limit), limit), limit));
}

// Gradients. Rows mirror at the top and bottom.
class Sobel {
 public:
  Sobel(ScratchLayout& layout, ImageView<const uint8_t> image, int cap)
      : image_(image), cap_(cap), copies_(layout, image.width) {}

  // The outer columns have none.
  void Across(int y, uint8_t* out) {
    const auto [above, row, below] = RowsAround(y);
    Filter({above + 2, row + 2, below + 2}, {above, row, below}, image_.width, cap_, out);
    out[0] = out[image_.width - 1] = static_cast<uint8_t>(cap_);
  }

  void Down(int y, uint8_t* out) {
    const auto [above, row, below] = RowsAround(y);
    Filter({below, below + 1, below + 2}, {above, above + 1, above + 2}, image_.width, cap_, out);
  }

 private:
  using Taps = std::array<const uint8_t*, 3>;

  Taps RowsAround(int y) {
    const int last = image_.height - 1;
    return {copies_.Of(image_, y > 0 ? y - 1 : std::min(last, 1)), copies_.Of(image_, y),
            copies_.Of(image_, y < last ? y + 1 : std::max(last - 1, 0))};
  }

  // `ahead` less `behind`, with weights of 1, 2 and 1.
  HWY_INLINE static void Filter(Taps ahead, Taps behind, int width, int cap,
                                uint8_t* HWY_RESTRICT out) {
    const hn::RebindToSigned<D8> di;
    for (std::ptrdiff_t x = 0; x < width; x += kLanes<D8>) {
      const auto slope = [&](int i) SLOTBENCH_STEP {
        return WideningSub(hn::LoadU(D8(), ahead[i] + x), hn::LoadU(D8(), behind[i] + x));
      };
      const std::array slopes{slope(0), slope(1), slope(2)};
      const auto sum = [&](int half) SLOTBENCH_STEP {
        return hn::Add(hn::Add(slopes[0][half], slopes[2][half]),
                       hn::Add(slopes[1][half], slopes[1][half]));
      };
      hn::Store(Capped(NarrowBytes({sum(0), sum(1)}), di, cap), D8(), out + x);
    }
  }

  ImageView<const uint8_t> image_;
  int cap_;
  RowCopies copies_;
};

// A pixel and its four neighbours, less the mean of a square around them. Edge pixels repeat.
class NormalizedResponse {
 public:
  NormalizedResponse(ScratchLayout& layout, ImageView<const uint8_t> image, int cap, int size)
      : image_(image),
        cap_(cap),
        size_(size),
        copies_(layout, image.width),
        columns_(layout.Take<int32_t>(RowRoom(image.width + size))),
        squares_(layout.Take<int32_t>(RowRoom(image.width + size))) {}

  // Rows come in order, from any first one.
  HWY_NOINLINE void Filter(int y, uint8_t* HWY_RESTRICT out) {
    SumSquares(y);
    const int cap = cap_;
    const int32_t* squares = squares_;
    const int scale = size_ * size_ / 8;
    const auto centre_weight = hn::Set(D(), scale);
    const auto gain = hn::Set(D(), (1024 + scale) / (2 * scale));
    const uint8_t* above = Row(y - 1);
    const uint8_t* row = Row(y);
    const uint8_t* below = Row(y + 1);
    for (std::ptrdiff_t x = 0, width = image_.width; x < width; x += kLanes<D>) {
      const auto at = [&](const uint8_t* pixels)
                          SLOTBENCH_STEP { return LoadPixels(D(), pixels + x); };
      const auto around = hn::Add(hn::Add(at(above), at(below)), hn::Add(at(row - 1), at(row + 1)));
      const auto centre = hn::Mul(hn::Add(hn::ShiftLeft<2>(at(row)), around), centre_weight);
      const auto contrast = hn::Sub(centre, hn::Load(D(), squares + x));
      const hn::Rebind<int8_t, D> bytes;
      const auto response = hn::DemoteTo(bytes, hn::ShiftRight<10>(hn::Mul(contrast, gain)));
      hn::StoreU(Capped(response, bytes, cap), hn::Rebind<uint8_t, D>(), out + x);
    }
  }

 private:
  using D = hn::RebindToSigned<D32>;

  const uint8_t* Row(int y) { return copies_.Of(image_, std::clamp(y, 0, image_.height - 1)) + 1; }

  HWY_NOINLINE void AddRow(int y, int sign) {
    const uint8_t* HWY_RESTRICT row = Row(y);
    int32_t* HWY_RESTRICT columns = columns_ + size_ / 2;
    for (std::ptrdiff_t x = 0, width = image_.width; x < width; x += kLanes<D>) {
      const auto change = hn::Mul(LoadPixels(D(), row + x), hn::Set(D(), sign));
      hn::StoreU(hn::Add(hn::LoadU(D(), columns + x), change), D(), columns + x);
    }
  }

  void SumSquares(int y) {
    const int radius = size_ / 2;
    if (started_) {
      AddRow(y - radius - 1, -1);
    } else {
      std::fill_n(columns_, RowRoom(image_.width + size_), 0);
      for (int row = y - radius; row < y + radius; ++row) AddRow(row, 1);
      started_ = true;
    }
    AddRow(y + radius, 1);
    int32_t* const end = columns_ + radius + image_.width;
    std::fill_n(columns_, radius, columns_[radius]);
    std::fill_n(end, radius + kLanes<D>, end[-1]);
    SumRuns(columns_, size_, image_.width, squares_);
  }

  ImageView<const uint8_t> image_;
  int cap_;
  int size_;
  RowCopies copies_;
  int32_t* columns_;
  int32_t* squares_;
  bool started_ = false;
};

}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
