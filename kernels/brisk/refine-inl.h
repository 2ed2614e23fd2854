// Tests a layer's maxima against the layers below and above, and refines their position and size by
// parabolas, with maxima in the lanes. Fractions have 8 bits.

#if defined(SLOTBENCH_KERNELS_BRISK_REFINE_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef SLOTBENCH_KERNELS_BRISK_REFINE_INL_H_
#undef SLOTBENCH_KERNELS_BRISK_REFINE_INL_H_
#else
#define SLOTBENCH_KERNELS_BRISK_REFINE_INL_H_
#endif

#include "kernels/brisk/maxima-inl.h"
#include "kernels/simd/gather-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {

struct Layer {
  bool exists() const { return !map.scores().empty(); }

  ScoreMap map;
  int half_pixels = 0;  // The side of one pixel, in halves of the image's.
};

// One vector of maxima as keypoints. The response of those that fail is 0.
struct Refined {
  using Lanes = std::array<float, kLanes<D32>>;
  HWY_ALIGN Lanes x;
  HWY_ALIGN Lanes y;
  HWY_ALIGN Lanes size;
  HWY_ALIGN std::array<int32_t, kLanes<D32>> response;
};

// The scores at the whole parts of (x, y) and to the right, for kRows rows from there down.
template <int kRows>
class ScorePatch {
 public:
  HWY_INLINE ScorePatch(const ScoreMap& map, VI32 x, VI32 y) {
    const ImageView<const uint8_t> scores = map.scores();
    HWY_ALIGN std::array<uint32_t, kLanes<D32>> offsets;
    const VI32 first =
        hn::MulAdd(hn::ShiftRight<8>(y), hn::Set(DI32(), scores.stride), hn::ShiftRight<8>(x));
    hn::Store(hn::BitCast(D32(), first), D32(), offsets.data());
    for (int row = 0; row < kRows; ++row) {
      rows_[row] = GatherFourBytes(scores.Row(row), offsets.data());
    }
  }

  HWY_INLINE VI32 At(int column, int row) const {
    return hn::BitCast(DI32(),
                       hn::And(hn::ShiftRightSame(rows_[row], 8 * column), hn::Set(D32(), 0xFF)));
  }

 private:
  std::array<V32, kRows> rows_;
};

// Where the parabola through three evenly spaced values peaks, short of half a step either way. The
// division is long-hand, since vector division is inexact on some targets and absent on others.
HWY_INLINE VI32 PeakOffset(VI32 before, VI32 middle, VI32 after) {
  const DI32 d;
  const VI32 slope = hn::Sub(after, before);
  const VI32 bend =
      hn::Max(hn::Sub(hn::Add(middle, middle), hn::Add(before, after)), hn::Set(d, 1));
  V32 rest = hn::BitCast(D32(), hn::Abs(slope));
  VI32 quotient = hn::Zero(d);
  HWY_UNROLL(7)
  for (int bit = 0; bit < 7; ++bit) {
    const V32 doubled = hn::Add(rest, rest);
    const V32 less = hn::Sub(doubled, hn::BitCast(D32(), bend));
    rest = hn::Min(doubled, less);
    quotient = hn::Add(hn::Add(quotient, quotient), hn::BroadcastSignBit(hn::BitCast(d, less)));
  }
  quotient = hn::Add(quotient, hn::Set(d, 127));  // Each step has added its bit, less one.
  return hn::IfNegativeThenElse(slope, hn::Neg(quotient), quotient);
}

// A vector of positions, from the centre of a layer's first pixel.
struct Positions {
  VI32 x;
  VI32 y;
};

HWY_INLINE Positions PositionsOf(const Place* places) {
  const VI32 packed = hn::BitCast(DI32(), hn::Load(D32(), places));
  return {hn::ShiftLeft<8>(hn::And(packed, hn::Set(DI32(), 0xFFFF))),
          hn::ShiftLeft<8>(hn::ShiftRight<16>(packed))};
}

// Where `other` is read for positions in `layer`. To `interpolate` is to read the two by two pixels
// from there; otherwise one is read, the nearest.
HWY_INLINE Positions MapTo(const Layer& other, const Layer& layer, Positions from,
                           bool interpolate) {
  const DI32 d;
  // The ratio is in 24ths. Rounded up to 31 bits, it gives the exact quotient.
  const auto ratio = static_cast<uint32_t>(24 * layer.half_pixels / other.half_pixels);
  const V32 factor = hn::Set(D32(), ratio * ((1U << 31) / 24 + 1));
  const auto map = [&](VI32 at) SLOTBENCH_STEP {
    const V32 twice_from_edge = hn::BitCast(D32(), hn::Add(hn::Add(at, at), hn::Set(d, 256)));
    return hn::Sub(hn::BitCast(d, hn::MulHigh(twice_from_edge, factor)),
                   hn::Set(d, interpolate ? 128 : 0));
  };
  return {map(from.x), map(from.y)};
}

// Computes the scores that Refine will read for these maxima, which are padded to whole vectors.
HWY_INLINE void RequireScores(const Layer* layer, const Place* maxima, int count, bool interpolate,
                              Place* list) {
  const DI32 d;
  const int side_elsewhere = interpolate ? 2 : 1;
  HWY_ALIGN std::array<Place, kMostMaxima> corners;
  for (const Layer* other = layer - 1; other <= layer + 1; ++other) {
    if (!other->exists()) continue;
    for (int i = 0; i < count; i += kLanes<D32>) {
      const Positions at = MapTo(*other, *layer, PositionsOf(maxima + i), interpolate);
      const VI32 back = hn::Set(d, other == layer ? 1 : 0);  // A maximum is its square's middle.
      const VI32 x = hn::Sub(hn::ShiftRight<8>(at.x), back);
      const VI32 y = hn::Sub(hn::ShiftRight<8>(at.y), back);
      hn::Store(hn::BitCast(D32(), hn::Add(hn::ShiftLeft<16>(y), x)), D32(), &corners[i]);
    }
    other->map.Require(std::span(corners).first(count), other == layer ? 3 : side_elsewhere, list);
  }
}

// The score of `other` at positions in `layer`.
HWY_INLINE VI32 ScoreIn(const Layer& other, const Layer& layer, Positions from, bool interpolate) {
  const DI32 d;
  if (!other.exists()) return hn::Zero(d);
  const auto [x, y] = MapTo(other, layer, from, interpolate);
  if (!interpolate) return hn::ShiftLeft<8>(ScorePatch<1>(other.map, x, y).At(0, 0));
  const ScorePatch<2> patch(other.map, x, y);
  const auto mix = [&](VI32 a, VI32 b, VI32 at) SLOTBENCH_STEP {
    return hn::MulAdd(hn::Sub(b, a), hn::And(at, hn::Set(d, 0xFF)), hn::ShiftLeft<8>(a));
  };
  return hn::ShiftRight<8>(
      mix(mix(patch.At(0, 0), patch.At(1, 0), x), mix(patch.At(0, 1), patch.At(1, 1), x), y));
}

// `layer` has a Layer on either side of it in memory, and `maxima` is a whole aligned vector.
HWY_INLINE void Refine(const Layer* layer, const Place* maxima, bool interpolate, Refined& out) {
  const DI32 d;
  const Positions centre = PositionsOf(maxima);
  const VI32 one = hn::Set(d, 256);
  const ScorePatch<3> patch(layer->map, hn::Sub(centre.x, one), hn::Sub(centre.y, one));
  const VI32 score = hn::ShiftLeft<8>(patch.At(1, 1));
  const VI32 below = ScoreIn(layer[-1], *layer, centre, interpolate);
  const VI32 above = ScoreIn(layer[1], *layer, centre, interpolate);
  const auto passes = hn::AndNot(hn::Gt(above, score), hn::Gt(score, below));
  hn::Store(hn::IfThenElseZero(passes, patch.At(1, 1)), d, out.response.data());

  const auto store = [](VI32 fixed, float unit, Refined::Lanes& to) SLOTBENCH_STEP {
    const hn::RebindToFloat<DI32> df;
    hn::Store(hn::Mul(hn::ConvertTo(df, fixed), hn::Set(df, unit)), df, to.data());
  };
  const VI32 half_pixels = hn::Set(d, layer->half_pixels);
  const auto place = [&](VI32 whole, const auto& at, Refined::Lanes& to) SLOTBENCH_STEP {
    const auto line = [&](int i) SLOTBENCH_STEP {
      return hn::Add(hn::Add(at(i, 0), at(i, 2)), hn::Add(at(i, 1), at(i, 1)));
    };
    const VI32 peak = hn::Add(whole, PeakOffset(line(0), line(1), line(2)));
    store(hn::MulAdd(peak, half_pixels, hn::Set(d, 128 * layer->half_pixels - 256)), 1.0F / 512,
          to);
  };
  place(centre.x, [&](int i, int j) SLOTBENCH_STEP { return patch.At(i, j); }, out.x);
  place(centre.y, [&](int i, int j) SLOTBENCH_STEP { return patch.At(j, i); }, out.y);

  const VI32 offset = PeakOffset(below, score, above);
  const VI32 gap =
      hn::IfNegativeThenElse(offset, hn::Set(d, layer->half_pixels - layer[-1].half_pixels),
                             hn::Set(d, layer[1].half_pixels - layer->half_pixels));
  store(hn::MulAdd(offset, gap, hn::ShiftLeft<8>(half_pixels)), 12.0F / 512, out.size);
}

}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
