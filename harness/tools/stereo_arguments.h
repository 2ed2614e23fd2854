#pragma once

#include "harness/cli/arguments.h"

namespace slotbench::tools {

void AddStereoCommand(CLI::App& app);

}  // namespace slotbench::tools
