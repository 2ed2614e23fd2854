#pragma once

#include <slotbench/brisk.h>
#include <slotbench/resample.h>

namespace slotbench {

// The steps of BRISK that the thesis vectorised. A benchmark swaps them to measure each one's gain;
// the results do not change.
struct BriskSteps {
  decltype(&HalfSample) half_sample = HalfSample;
  decltype(&TwoThirdSample) two_third_sample = TwoThirdSample;
  decltype(&BinaryTests) binary_tests = BinaryTests;
};

}  // namespace slotbench
