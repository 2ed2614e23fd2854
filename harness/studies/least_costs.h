// What a pair's window costs mean for sums of 16 bits.
#pragma once

#include <slotbench/stereo.h>

#include "harness/cli/image_file.h"

namespace slotbench::studies {

struct LeastCosts {
  std::vector<int> sorted;  // Each pixel's least cost.
  // Counts of pixels,
  int overflowing = 0;      // with a cost over 65,535 at some disparity;
  int wrong_wrapped = 0;    // whose winner changes if costs are taken modulo 65,536;
  int wrong_saturated = 0;  // and if they stop at 65,535.
};

// By stereo_sad's rules: the edges repeat outward, and a tie goes to the larger disparity.
LeastCosts FindLeastCosts(const cli::ImagePair& pair, const SadOptions& options);

}  // namespace slotbench::studies
