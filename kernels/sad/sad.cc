// The sum of absolute differences of two images or blocks.

#include <slotbench/sad.h>

#include <algorithm>

#include "kernels/validate.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/sad/sad.cc"
#include <hwy/foreach_target.h>

#include "kernels/simd/accumulators-inl.h"
#include "kernels/simd/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {
namespace {

// An AbsDiffSum that empties itself into 64 bits before it can overflow.
template <class D>
class Total {
 public:
  HWY_INLINE Total() : room_(AbsDiffSum<D>::kCapacity) {}

  HWY_INLINE void AddVectors(const uint8_t* a, const uint8_t* b, int64_t count) {
    while (count > 0) {
      const int run = static_cast<int>(std::min<int64_t>(count, AbsDiffSum<D>::kCapacity));
      MakeRoom(run);
      HWY_UNROLL(4)
      for (int i = 0; i < run; ++i, a += kLanes<D>, b += kLanes<D>) {
        partial_.Add(hn::LoadU(D(), a), hn::LoadU(D(), b));
      }
      count -= run;
    }
  }

  HWY_INLINE void Add(hn::Vec<D> a, hn::Vec<D> b) {
    MakeRoom(1);
    partial_.Add(a, b);
  }

  HWY_INLINE uint64_t Value() const { return emptied_ + partial_.Total(); }

 private:
  HWY_INLINE void MakeRoom(int vectors) {
    if (vectors > room_) {
      emptied_ = Value();
      partial_ = {};
      room_ = AbsDiffSum<D>::kCapacity;
    }
    room_ -= vectors;
  }

  AbsDiffSum<D> partial_;
  int room_;
  uint64_t emptied_ = 0;
};

template <class D>
uint64_t SumRows(D d, ImageView<const uint8_t> a, ImageView<const uint8_t> b, int64_t length,
                 int rows) {
  const auto tail = static_cast<size_t>(length % kLanes<D>);
  const auto counted = hn::FirstN(d, kLanes<D> - tail);
  Total<D> total;
  for (int y = 0; y < rows; ++y) {
    total.AddVectors(a.Row(y), b.Row(y), length / kLanes<D>);
    if (tail == 0) continue;
    if (length < kLanes<D>) {
      total.Add(hn::LoadN(d, a.Row(y), tail), hn::LoadN(d, b.Row(y), tail));
    } else {
      // The last vector ends with the row; lanes that were counted already are made equal.
      const auto last_a = hn::LoadU(d, a.Row(y) + length - kLanes<D>);
      const auto last_b = hn::LoadU(d, b.Row(y) + length - kLanes<D>);
      total.Add(last_a, hn::IfThenElse(counted, last_a, last_b));
    }
  }
  return total.Value();
}

uint64_t SumAbsDiff(ImageView<const uint8_t> a, ImageView<const uint8_t> b) {
  const bool one_run = a.stride == a.width && b.stride == b.width;
  const int64_t length = one_run ? int64_t{a.width} * a.height : a.width;
  const int lanes = static_cast<int>(std::min<int64_t>(length, kLanes<D8>));
  return WithVectorsUpTo<8>(D8(), lanes, [&](auto d) HWY_ATTR {
    return SumRows(d, a, b, length, one_run ? 1 : a.height);
  });
}

}  // namespace
}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace slotbench {

HWY_EXPORT(SumAbsDiff);

Status Sad(ImageView<const uint8_t> a, ImageView<const uint8_t> b, uint64_t& sum) {
  if (const Status status = ValidateViews(a, b); !status.ok()) return status;
  if (!HasSize(b, a.width, a.height)) return Status::Error("the two images differ in size");
  sum = a.empty() ? 0 : HWY_DYNAMIC_DISPATCH(SumAbsDiff)(a, b);
  return {};
}

}  // namespace slotbench
#endif
