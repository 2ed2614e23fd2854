// The commands, after their options have been parsed. Each prints to standard output.
#pragma once

#include <cstdint>
#include <filesystem>

#include "harness/cli/errors.h"
#include "harness/cli/measurement.h"

namespace slotbench::cli {

ExitStatus List(const std::filesystem::path& suite);

struct RunOptions {
  MeasureOptions measure;
  std::filesystem::path json;
};
ExitStatus Run(const RunOptions& options);

struct ExplainOptions {
  MeasureOptions measure;
  int loops = 3;  // The most to show.
};
ExitStatus Explain(const ExplainOptions& options);

struct CheckOptions {
  Selection selection;
  uint64_t seed = 1;
  int cases = 100;
};
ExitStatus Check(const CheckOptions& options);

}  // namespace slotbench::cli
