#pragma once

#include "harness/cli/arguments.h"

namespace slotbench::tools {

// `features` and `match`.
void AddFeatureCommands(CLI::App& app);

}  // namespace slotbench::tools
