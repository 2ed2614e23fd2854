// The scores of one layer, computed only where they matter. A row is cut into strips of one vector.
// A quick bound lists the strips that may reach the threshold, and those are scored; the rest read
// as 0 until they are asked for.

#if defined(SLOTBENCH_KERNELS_BRISK_SCORE_MAP_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef SLOTBENCH_KERNELS_BRISK_SCORE_MAP_INL_H_
#undef SLOTBENCH_KERNELS_BRISK_SCORE_MAP_INL_H_
#else
#define SLOTBENCH_KERNELS_BRISK_SCORE_MAP_INL_H_
#endif

#include <slotbench/image.h>

#include <algorithm>
#include <span>
#include <utility>

#include "kernels/brisk/fast-inl.h"
#include "kernels/scratch_layout.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {

// A pixel, or the strip that starts there: (y << 16) + x.
using Place = uint32_t;

constexpr int ColumnOf(Place place) { return static_cast<int>(place & 0xFFFF); }
constexpr int RowOf(Place place) { return static_cast<int>(place >> 16); }

HWY_INLINE bool AnyAbove(VStrip values, VStrip limit) {
  return !hn::AllTrue(DStrip(), hn::Eq(hn::Max(values, limit), limit));
}

// Pixels too near an edge for the circle score 0. Strips begin after those, aligned, and a spare
// one lies between each row and the next.
class ScoreMap {
 public:
  static constexpr int kStrip = kLanes<DStrip>;
  // What must be readable of each row of pixels, even if the image is narrower.
  static constexpr int kLeastRow = kStrip + 2 * kFastRadius;

  ScoreMap() = default;

  // Each side is more than two radii.
  ScoreMap(int width, int height, ScratchLayout& layout)
      : strips_(DivideRoundingUp(width - 2 * kFastRadius, kStrip)),
        scores_{nullptr, width, height, (strips_ + 1) * kStrip},
        known_{nullptr, height, strips_, height + 3},
        score_array_(layout.Add<uint8_t>(int64_t{slots()} * kStrip)),
        known_array_(layout.Add<uint8_t>(known_.stride * (strips_ + 2))),
        list_array_(layout.Add<Place>(slots())) {}

  // Afterwards every score that reaches the threshold is known. `pixels` must outlive the map.
  HWY_NOINLINE void Compute(ImageView<const uint8_t> pixels, int threshold, std::byte* memory) {
    pixels_ = pixels;
    uint8_t* first = score_array_.In(memory);
    scores_.data = first + kStrip - kFastRadius;
    known_.data = known_array_.In(memory) + known_.stride;
    std::fill_n(known_.Row(-1), known_.stride * (strips_ + 2), 1);
    const int margin = kFastRadius * scores_.stride + kStrip;
    std::fill_n(first, margin, 0);
    std::fill_n(first + std::ptrdiff_t{slots()} * kStrip - margin, margin, 0);

    Place* list = list_array_.In(memory);
    Place* end = list;
    for (int y = kFastRadius; y < pixels.height - kFastRadius; ++y) {
      end = ListRow(y, threshold, end);
    }
    promising_ = {list, end};
    Score(promising_);
  }

  // Makes the scores known in squares of `side`, given by their top left pixels. `list` has room
  // for 2 * side places for each, and one more.
  HWY_NOINLINE void Require(std::span<const Place> corners, int side,
                            Place* HWY_RESTRICT list) const {
    static_assert(HWY_IS_LITTLE_ENDIAN, "flags are read as words");
    const uint32_t rows = 0x01010101U >> (32 - 8 * side);
    const auto strip_of = [](unsigned x) {
      return static_cast<int>((x + kStrip - kFastRadius) / kStrip) - 1;
    };
    const ImageView<uint8_t> known = known_;
    Place* end = list;
    for (const Place corner : corners) {
      const int top = RowOf(corner);
      const int first = strip_of(ColumnOf(corner));
      const int last = strip_of(ColumnOf(corner) + side - 1);
      std::array<uint32_t, 2> flags{};
      hwy::CopyBytes<4>(&known.At(top, first), &flags[0]);
      hwy::CopyBytes<4>(&known.At(top, last), &flags[1]);
      if ((flags[0] & flags[1] & rows) == rows) continue;
      for (int strip = first; strip <= last; ++strip) {
        for (int y = top; y < top + side; ++y) {
          *end = PlaceOf(strip, y);
          end += 1 - std::exchange(known.At(y, strip), 1);
        }
      }
    }
    Score({list, end});
  }

  ImageView<const uint8_t> scores() const { return scores_; }

  // The strips that may reach the threshold, in order.
  std::span<Place> promising() const { return promising_; }

 private:
  int slots() const { return (strips_ + 1) * scores_.height + 1; }
  static Place PlaceOf(int strip, int y) { return (y << 16) + kFastRadius + strip * kStrip; }

  // The last strip is computed further left, so that it ends with the row.
  int last_start() const { return std::max(scores_.width - kFastRadius - kStrip, kFastRadius); }

  HWY_INLINE Place* ListRow(int y, int threshold, Place* HWY_RESTRICT list) const {
    const DStrip d;
    const uint8_t* HWY_RESTRICT pixels = pixels_.Row(y);
    uint8_t* HWY_RESTRICT scores = scores_.Row(y) + kFastRadius;
    uint8_t* HWY_RESTRICT known = known_.data + y;
    const std::ptrdiff_t known_stride = known_.stride;
    const std::ptrdiff_t stride = pixels_.stride;
    const int strips = strips_;
    const int last = last_start();
    HWY_UNROLL(1)
    for (int strip = 0; strip < strips; ++strip) {
      const VStrip bound =
          ContrastBound({pixels + std::min(kFastRadius + strip * kStrip, last), stride});
      const uint8_t promising =
          AnyAbove(bound, hn::Set(d, static_cast<uint8_t>(threshold))) ? 1 : 0;
      hn::Store(hn::Zero(d), d, scores + strip * kStrip);
      known[strip * known_stride] = promising;
      *list = PlaceOf(strip, y);
      list += promising;
    }
    hn::Store(hn::Zero(d), d, scores + strips * kStrip);
    return list;
  }

  HWY_NOINLINE static void ScoreStrips(const uint8_t* HWY_RESTRICT pixels,
                                       std::ptrdiff_t pixel_stride, uint8_t* HWY_RESTRICT scores,
                                       std::ptrdiff_t score_stride, int last,
                                       std::span<const Place> strips) {
    HWY_UNROLL(1)
    for (const Place strip : strips) {
      const int x = std::min(ColumnOf(strip), last);
      const int y = RowOf(strip);
      hn::StoreU(FastScores({pixels + y * pixel_stride + x, pixel_stride}), DStrip(),
                 scores + y * score_stride + x);
    }
  }

  HWY_INLINE void Score(std::span<const Place> strips) const {
    ScoreStrips(pixels_.data, pixels_.stride, scores_.data, scores_.stride, last_start(), strips);
    if (scores_.width >= kLeastRow) return;
    for (const Place strip : strips) {
      hn::StoreU(hn::Zero(DStrip()), DStrip(),
                 &scores_.At(scores_.width - kFastRadius, RowOf(strip)));
    }
  }

  int strips_ = 0;  // In a row.
  ImageView<const uint8_t> pixels_;
  ImageView<uint8_t> scores_;
  // At(y, strip) is 1 if those scores are known. It has room for the spare strips, and to read four
  // flags at once.
  ImageView<uint8_t> known_;
  std::span<Place> promising_;
  ScratchLayout::Array<uint8_t> score_array_{};
  ScratchLayout::Array<uint8_t> known_array_{};
  ScratchLayout::Array<Place> list_array_{};
};

}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
