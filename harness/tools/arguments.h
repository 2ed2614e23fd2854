// The commands that apply the library to image files.
#pragma once

#include "harness/cli/arguments.h"
#include "harness/cli/errors.h"

namespace slotbench::tools {

// The command that is chosen sets `status`.
void AddCommands(CLI::App& app, cli::ExitStatus& status);

}  // namespace slotbench::tools
