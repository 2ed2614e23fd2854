#pragma once

#include "harness/cli/arguments.h"
#include "harness/tools/feature_commands.h"

namespace slotbench::tools {

void AddBriskOptions(CLI::App& command, BriskArguments& arguments);

// `features` and `match`.
void AddFeatureCommands(CLI::App& app);

}  // namespace slotbench::tools
