#include "harness/tools/arguments.h"

namespace slotbench::tools {

void AddCommands(CLI::App& /*app*/, cli::ExitStatus& /*status*/) {}

}  // namespace slotbench::tools
