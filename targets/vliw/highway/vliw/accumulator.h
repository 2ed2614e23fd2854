// The EV6x's accumulator, which Highway cannot express: 16-bit lanes with 8 guard bits each.
#pragma once

#include <algorithm>

#include "vliw/vector.h"

#define HWY_HAVE_GUARDED_ACCUMULATOR 1

namespace hwy::HWY_NAMESPACE {

// Its 24-bit lanes take the room of two registers.
struct GuardedAccumulator {
  using Lane = int32_t;
  static constexpr size_t kPrivateN = HWY_LANES(uint16_t);
  using Raw = Lane __attribute__((matrix_type(kPrivateN, 1)));

  Raw raw;
};

HWY_API GuardedAccumulator ZeroAccumulator() {
  return vliw::Build<GuardedAccumulator>("constant", [](size_t) { return 0; });
}

// Adds `values`, taken as signed.
HWY_API GuardedAccumulator Accumulate(GuardedAccumulator sum,
                                      VFromD<ScalableTag<uint16_t>> values) {
  const auto add = [](int32_t lane, uint16_t value) {
    return (lane + static_cast<int16_t>(value)) << 8 >> 8;
  };
  return vliw::Map<GuardedAccumulator>("accumulate", add, sum, values);
}

// The sums, clamped to 0..65,535.
template <class D>
HWY_API VFromD<D> ReadSaturated(D, GuardedAccumulator sum) {
  const auto read = [](int32_t lane) { return std::clamp(lane, 0, 65535); };
  return vliw::Map<VFromD<D>>("read_accumulator", read, sum);
}

}  // namespace hwy::HWY_NAMESPACE
