// The table that `run` prints:
//
//   halfsample 640x480, per pixel
//   target  variant  isa      exact  cycles  source      /tuned  formula   bound  limit  ...
//   host    tuned    AVX2     yes    0.0331  calibrated    1.00
//   ev6x    tuned    VLIW512  yes                                 0.0312  0.0312  slot1+slot2+slot3
#pragma once

#include <string>
#include <vector>

#include "harness/cli/record.h"

namespace slotbench::cli {

std::string ResultsTable(const std::vector<Record>& records);

}  // namespace slotbench::cli
