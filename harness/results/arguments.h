#pragma once

#include "harness/cli/arguments.h"
#include "harness/cli/errors.h"

namespace slotbench::results {

// `compare`, which sets `status`, `export` and `report`.
void AddResultCommands(CLI::App& app, cli::ExitStatus& status);

}  // namespace slotbench::results
