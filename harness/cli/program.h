// What `slotbench` and `slotbench study` share: parsing, and what errors become.
#pragma once

#include "harness/cli/arguments.h"
#include "harness/cli/errors.h"

namespace slotbench::cli {

struct Program {
  const char* name;
  const char* summary;
  // Adds the subcommands, whose callbacks may set `status`.
  void (*declare)(CLI::App& app, ExitStatus& status);
};

int RunProgram(const Program& program, int argc, char** argv);

}  // namespace slotbench::cli
