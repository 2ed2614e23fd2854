// The table that `run` prints:
//
//   halfsample 640x480, per pixel
//   target  variant  isa      exact  cycles  source      /tuned  spread   bound  ...  limit
//   host    tuned    AVX2     yes    0.0477  calibrated    1.00    1.2%
//   ev6x    tuned    VLIW512  yes    0.0781  modelled      1.00          0.0781  ...  ev6x: DMA
#pragma once

#include <string>
#include <vector>

#include "harness/cli/record.h"

namespace slotbench::cli {

std::string ResultsTable(const std::vector<Record>& records);

}  // namespace slotbench::cli
