// The left-right check, without a second matching pass. Each left pixel claims the right pixel that
// it matched, and the cheapest claim holds. A pixel is dropped if the claims on both right pixels
// beside its match disagree with it.
#pragma once

#include <slotbench/stereo.h>

#include <algorithm>
#include <cstdint>
#include <limits>

#include "kernels/workers.h"

namespace slotbench {

// Plain code with no branches: its work is scattered look-ups, with outcomes that nothing predicts.
template <typename Cost>
class LeftRightCheck {
 public:
  // For rows of up to `pixels`.
  LeftRightCheck(ScratchLayout& layout, int pixels, int min_disparity, int disparities,
                 int tolerance)
      : min_disparity_(min_disparity),
        disparities_(disparities),
        tolerance_(std::min(tolerance, disparities) * kDisparityScale),
        claims_(layout.Take<Claim>(pixels + disparities + 1)) {}

  // Checks the pixels from 0 to `count`. Only the right pixels `inside` may object.
  void Apply(const Cost* costs, Cost* disparity, int count, Span inside) const {
    // From here on, disparities count from the invalid one, and right pixels with them.
    const int invalid = InvalidDisparity(min_disparity_);
    const Span columns{-disparities_ - 1, count};
    Claim* const claims = claims_ - columns.first;
    std::fill(claims + columns.first, claims + columns.end, kUnclaimed);
    for (int x = 0; x < count; ++x) {
      const auto value = static_cast<uint16_t>(disparity[x] - invalid);
      const Claim cost = static_cast<Claim>(costs[x]) - Claim(std::numeric_limits<Cost>::min());
      // Of two claims at one cost, the earlier has the lesser disparity.
      const Claim claim = (cost << 16 | value) | -Claim{value == 0};
      Claim& held = claims[x - (value + kDisparityScale / 2) / kDisparityScale];
      held = std::min(held, claim);
    }
    const int shift = min_disparity_ - 1;
    inside = Span{inside.first + shift, inside.end + shift}.Within(columns);
    std::fill(claims + columns.first, claims + inside.first, kUnclaimed);
    std::fill(claims + inside.end, claims + columns.end, kUnclaimed);

    const auto tolerance = static_cast<unsigned>(tolerance_);
    for (int x = 0; x < count; ++x) {
      const auto value = static_cast<uint16_t>(disparity[x] - invalid);
      const auto objects = [&](int whole) {
        const unsigned held = static_cast<uint16_t>(claims[x - whole]);
        return unsigned{held != uint16_t{0xFFFF}} &
               unsigned{held - value + tolerance > 2 * tolerance};
      };
      const unsigned dropped = objects(value / kDisparityScale) &
                               objects((value + kDisparityScale - 1) / kDisparityScale);
      disparity[x] = static_cast<Cost>(invalid + static_cast<int>(value & (dropped - 1)));
    }
  }

 private:
  // A cost above a disparity of 16 bits.
  using Claim = std::conditional_t<sizeof(Cost) == 2, uint32_t, uint64_t>;
  static constexpr Claim kUnclaimed = std::numeric_limits<Claim>::max();

  int min_disparity_;
  int disparities_;
  int tolerance_;
  Claim* claims_;
};

}  // namespace slotbench
