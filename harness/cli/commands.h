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
  std::optional<double> watts;  // In place of the machines'.
};
ExitStatus Run(const RunOptions& options);

// Prints the table, and writes the JSON file if one is asked for.
ExitStatus Present(const Measurement& measurement, const RunOptions& options);

// The two halves of a run on a board that has only a UART.
ExitStatus BootImage(const MeasureOptions& options, const std::filesystem::path& image);
ExitStatus ReadLog(const std::filesystem::path& log, const RunOptions& options);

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
