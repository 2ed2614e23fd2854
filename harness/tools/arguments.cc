#include "harness/tools/arguments.h"

#include "harness/tools/feature_arguments.h"

namespace slotbench::tools {

void AddCommands(CLI::App& app, cli::ExitStatus& /*status*/) { AddFeatureCommands(app); }

}  // namespace slotbench::tools
