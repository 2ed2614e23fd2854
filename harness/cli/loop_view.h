// One hot block, as `explain` shows it:
//
//   resample/blocks-inl.h:51 in FilterWideImage: 84% of the computing
//     8100 iterations in 540 runs; 25 instructions, most from idioms-inl.h:76, half_sample.cc:27
//     resource bound 7.33, recurrence bound 0, interval 8, length 21, registers 11 of 32
//     slot3 6.00   *slot1+slot2+slot3 7.33   scalar 3.00
//     cycle  slot1      slot2      slot3    scalar
//         0  add +1     shift +1   load     address
//
// "+1" marks an instruction of the iteration that began one interval earlier.
#pragma once

#include <string>
#include <vector>

#include "cycle_model/estimate.h"

namespace slotbench::cli {

// Up to `most` blocks, the hottest first.
std::vector<std::string> HotLoopViews(const model::Estimate& estimate,
                                      const model::Machine& machine, int most);

}  // namespace slotbench::cli
