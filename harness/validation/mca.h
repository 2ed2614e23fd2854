#pragma once

#include <string>

#include "cycle_model/profile.h"

namespace slotbench::validation {

// The cycles that llvm-mca gives an iteration of `loop` on a Cortex-A53. It is given the
// instructions as they stand in `program`.
double SimulateWithMca(const std::string& program, const model::Block& loop);

}  // namespace slotbench::validation
