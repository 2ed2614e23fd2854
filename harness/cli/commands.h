// The commands, after their options have been parsed. Each prints to standard output.
#pragma once

#include <cstdint>
#include <filesystem>

#include "harness/cli/errors.h"
#include "harness/cli/frames.h"
#include "harness/cli/plan.h"

namespace slotbench::cli {

ExitStatus List(const std::filesystem::path& suite);

struct RunOptions {
  Selection selection;
  FrameFiles files;
  std::filesystem::path json;
};
ExitStatus Run(const RunOptions& options);

struct CheckOptions {
  Selection selection;
  uint64_t seed = 1;
  int cases = 100;
};
ExitStatus Check(const CheckOptions& options);

}  // namespace slotbench::cli
