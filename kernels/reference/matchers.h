// The references of StereoMatcher, IntegralMatcher and AdaptiveMatcher. Each can sum its windows by
// brute force, which defines them, or in a way that is quick enough to check whole frames.
#pragma once

#include <slotbench/adaptive.h>

#include "kernels/reference/grid.h"
#include "kernels/reference/reference.h"

namespace slotbench::reference {

enum class Summation : uint8_t {
  kBruteForce,
  kRowPrefixes,  // Chumachenko's first method: one subtraction for each row of a window.
  kIntegral,     // The second, and its like for the other matchers: the same work for any window.
};

// Anything but brute force is by running sums.
void StereoBm(Summation summation, Pool& pool, Image left, Image right,
              const StereoOptions& options, ImageView<int16_t> disparity);

void FindArms(Image image, const ArmOptions& options, ImageView<Arms> arms);

void IntegralSad(Summation summation, Pool& pool, Image left, Image right,
                 ImageView<const Arms> windows, int disparities, ImageView<uint16_t> disparity);

void AdaptiveSad(Summation summation, Pool& pool, Image left, Image right,
                 ImageView<const Arms> regions, const AdaptiveOptions& options,
                 ImageView<int16_t> disparity);

}  // namespace slotbench::reference
