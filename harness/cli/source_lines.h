#pragma once

#include <string>

#include "cycle_model/profile.h"

namespace slotbench::cli {

// Gives machine code its source lines, from the debug information of `program`. Without
// llvm-symbolizer the lines stay empty.
void AddSourceLines(const std::string& program, model::Profile& profile);

}  // namespace slotbench::cli
