// Loaded vectors are folded by exclusive or, the least that keeps a compiler from dropping them.

#include "harness/suite/copy.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "harness/suite/copy.cc"
#include <hwy/foreach_target.h>

#include "kernels/resample/blocks-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {
namespace {

uint64_t ReadRows(ImageView<const uint8_t> a, ImageView<const uint8_t> b) {
  const bool one_run = a.stride == a.width && b.stride == b.width;
  const std::ptrdiff_t length = one_run ? std::ptrdiff_t{a.width} * a.height : a.width;
  const auto tail = static_cast<size_t>(length % kLanes<D8>);
  V8 folded = hn::Zero(D8());
  for (int y = 0; y < (one_run ? 1 : a.height); ++y) {
    InRows<2> rows{a.Row(y), b.Row(y)};
    Repeat(length / kLanes<D8>, [&]() HWY_ATTR {
      folded = hn::Xor(folded, hn::Xor(hn::LoadU(D8(), rows[0]), hn::LoadU(D8(), rows[1])));
      MoveAlong(rows, kLanes<D8>);
    });
    if (tail == 0) continue;
    for (const uint8_t* row : rows) folded = hn::Xor(folded, hn::LoadN(D8(), row, tail));
  }
  const hn::Repartition<uint64_t, D8> d64;
  return hn::ReduceSum(d64, hn::BitCast(d64, folded));
}

// Reads and writes what a resampler's filter does, in the same order.
template <int kRowsIn, int kRowsOut>
struct Mover {
  template <class D>
  struct Filter {
    static constexpr int kIn = kRowsIn;
    static constexpr int kOut = kRowsOut;
    static constexpr int kOutputs = kLanes<D>;

    HWY_INLINE void operator()(InRows<kIn> from, OutRows<kOut> to) const {
      constexpr int kLast = kOutputs / kOut * kIn - kOutputs;
      auto folded = hn::Xor(hn::LoadU(D(), from[0]), hn::LoadU(D(), from[0] + kLast));
      for (int y = 1; y < kIn; ++y) {
        folded = hn::Xor(folded, hn::Xor(hn::LoadU(D(), from[y]), hn::LoadU(D(), from[y] + kLast)));
      }
      for (uint8_t* row : to) hn::StoreU(folded, D(), row);
    }
  };
};

void MoveTwoToOne(ImageView<const uint8_t> image, ImageView<uint8_t> out) {
  FilterBlocks<Mover<2, 1>::Filter>(image, out);
}

void MoveThreeToTwo(ImageView<const uint8_t> image, ImageView<uint8_t> out) {
  FilterBlocks<Mover<3, 2>::Filter>(image, out);
}

}  // namespace
}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace slotbench {

HWY_EXPORT(ReadRows);
HWY_EXPORT(MoveTwoToOne);
HWY_EXPORT(MoveThreeToTwo);

uint64_t suite::ReadBoth(ImageView<const uint8_t> a, ImageView<const uint8_t> b) {
  return HWY_DYNAMIC_DISPATCH(ReadRows)(a, b);
}

void suite::MoveHalf(ImageView<const uint8_t> image, ImageView<uint8_t> out) {
  HWY_DYNAMIC_DISPATCH(MoveTwoToOne)(image, out);
}

void suite::MoveTwoThirds(ImageView<const uint8_t> image, ImageView<uint8_t> out) {
  HWY_DYNAMIC_DISPATCH(MoveThreeToTwo)(image, out);
}

}  // namespace slotbench
#endif
