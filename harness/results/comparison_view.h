// A comparison, for a terminal or a pull request:
//
//   verdict    kernel  variant  target  figure             old   new  change
//   REGRESSED  sobel   tuned    ev6x    modelled cycles  0.210  0.241  +14.8%  shuffle +0.0312 ...
//
//   Failed: 1 regressed, 11 same.
#pragma once

#include <string>

#include "harness/results/comparison.h"

namespace slotbench::results {

// Findings of no change are counted, and listed only if `all`.
std::string ComparisonText(const Comparison& comparison, bool all);
std::string ComparisonMarkdown(const Comparison& comparison, bool all);

}  // namespace slotbench::results
