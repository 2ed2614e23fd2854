// The smoothed intensities of one keypoint, with the points of the pattern in the lanes.
//
// A point's intensity is the mean of a box whose edges cut through pixels. The sum over such a box
// is the usual difference of four corners of the integral image, each interpolated bilinearly. All
// of that is done modulo 2^32, and a Scale's units are chosen so that the result fits.

#if defined(SLOTBENCH_KERNELS_BRISK_SMOOTH_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef SLOTBENCH_KERNELS_BRISK_SMOOTH_INL_H_
#undef SLOTBENCH_KERNELS_BRISK_SMOOTH_INL_H_
#else
#define SLOTBENCH_KERNELS_BRISK_SMOOTH_INL_H_
#endif

#include "kernels/brisk/description_plan.h"
#include "kernels/simd/gather-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {

// Where the pattern lies on an integral image, in the units of its scale.
struct Pose {
  int32_t x;
  int32_t y;
  int scale_index;
  int fraction_bits;
  brisk::Turn turn;
};

// The boxes of a pattern: the element of the integral image before each corner, and how far past it
// each edge lies.
struct Boxes {
  using Lanes = brisk::PointLanes<uint32_t>;
  Lanes top_left, top_right, bottom_left, bottom_right;
  Lanes left, right, top, bottom;
};

HWY_INLINE void PlaceBoxes(const brisk::PointSet& points, const Pose pose, int stride,
                           Boxes& HWY_RESTRICT boxes) {
  const DI32 d;
  constexpr int kShift = brisk::kPointBits + brisk::kZoomBits;
  const VI32 cos = hn::Set(d, pose.turn.cos);
  const VI32 sin = hn::Set(d, pose.turn.sin);
  const VI32 rounding = hn::Set(d, 1 << (kShift - 1));
  const VI32 fraction = hn::Set(d, (1 << pose.fraction_bits) - 1);
  const int count = points.count;
  for (int i = 0; i < count; i += kLanes<D32>) {
    const auto store = [i](VI32 lanes, Boxes::Lanes& to)
                           SLOTBENCH_STEP { hn::Store(hn::BitCast(D32(), lanes), D32(), &to[i]); };
    const auto split = [&](VI32 edge, Boxes::Lanes& fractions) SLOTBENCH_STEP {
      store(hn::And(edge, fraction), fractions);
      return hn::ShiftRightSame(edge, pose.fraction_bits);
    };
    const VI32 point_x = hn::Load(d, &points.x[i]);
    const VI32 point_y = hn::Load(d, &points.y[i]);
    const VI32 turned_x = hn::NegMulAdd(point_y, sin, hn::MulAdd(point_x, cos, rounding));
    const VI32 turned_y = hn::MulAdd(point_y, cos, hn::MulAdd(point_x, sin, rounding));
    const VI32 x = hn::Add(hn::ShiftRight<kShift>(turned_x), hn::Set(d, pose.x));
    const VI32 y = hn::Add(hn::ShiftRight<kShift>(turned_y), hn::Set(d, pose.y));
    const VI32 half = hn::Load(d, &points.boxes[pose.scale_index].half_side[i]);
    const VI32 left = split(hn::Sub(x, half), boxes.left);
    const VI32 right = split(hn::Add(x, half), boxes.right);
    const VI32 top = Opaque(hn::Mul(split(hn::Sub(y, half), boxes.top), hn::Set(d, stride)));
    const VI32 bottom = Opaque(hn::Mul(split(hn::Add(y, half), boxes.bottom), hn::Set(d, stride)));
    store(hn::Add(top, left), boxes.top_left);
    store(hn::Add(top, right), boxes.top_right);
    store(hn::Add(bottom, left), boxes.bottom_left);
    store(hn::Add(bottom, right), boxes.bottom_right);
  }
}

// Writes whole vectors, so up to kPaddedPoints intensities.
HWY_NOINLINE inline void Smooth(const brisk::PointSet& points, const Pose& pose,
                                ImageView<const uint32_t> integral,
                                int32_t* HWY_RESTRICT intensities) {
  const D32 d;
  Boxes boxes;
  PlaceBoxes(points, pose, integral.stride, boxes);

  // A running sum at `to` less that at `from`, each given by its two neighbours and a fraction.
  using Neighbours = std::array<V32, 2>;
  const auto between = [bits = pose.fraction_bits](Neighbours from, V32 from_fraction,
                                                   Neighbours to, V32 to_fraction) SLOTBENCH_STEP {
    const V32 whole = hn::ShiftLeftSame(hn::Sub(to[0], from[0]), bits);
    const auto step = [](Neighbours sums)
                          SLOTBENCH_STEP { return Opaque(hn::Sub(sums[1], sums[0])); };
    return Opaque(
        hn::NegMulAdd(step(from), from_fraction, hn::MulAdd(step(to), to_fraction, whole)));
  };
  const uint32_t* reciprocals = points.boxes[pose.scale_index].reciprocal.data();
  const int count = points.count;
  for (int i = 0; i < count; i += kLanes<D32>) {
    const V32 left = hn::Load(d, &boxes.left[i]);
    const V32 right = hn::Load(d, &boxes.right[i]);
    const auto across = [&](int row, const Boxes::Lanes& from, const Boxes::Lanes& to)
                            SLOTBENCH_STEP {
                              return between(GatherNeighbours(d, integral.Row(row), &from[i]), left,
                                             GatherNeighbours(d, integral.Row(row), &to[i]), right);
                            };
    const Neighbours top{across(0, boxes.top_left, boxes.top_right),
                         across(1, boxes.top_left, boxes.top_right)};
    const Neighbours bottom{across(0, boxes.bottom_left, boxes.bottom_right),
                            across(1, boxes.bottom_left, boxes.bottom_right)};
    const V32 sum = between(top, hn::Load(d, &boxes.top[i]), bottom, hn::Load(d, &boxes.bottom[i]));
    hn::Store(hn::BitCast(DI32(), hn::MulHigh(sum, hn::Load(d, reciprocals + i))), DI32(),
              intensities + i);
  }
}

}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
