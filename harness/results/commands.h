// The commands that read results, after their options have been parsed.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "harness/cli/errors.h"
#include "harness/cli/measurement.h"

namespace slotbench::results {

struct CompareOptions {
  std::filesystem::path old_side;  // Both are result files, or both are built suites.
  std::filesystem::path new_side;
  double threshold_percent = 2;
  std::filesystem::path rules;
  bool markdown = false;
  bool all = false;
  cli::MeasureOptions measure;  // For suites.
};
cli::ExitStatus CompareCommand(const CompareOptions& options);

enum class ExportFormat : uint8_t { kGoogleBenchmark, kActionBenchmark, kCsv };

// To the standard output, if `output` is empty.
void ExportCommand(const std::filesystem::path& file, ExportFormat format,
                   const std::filesystem::path& output);

void ReportCommand(const std::vector<std::filesystem::path>& files,
                   const std::filesystem::path& output);

}  // namespace slotbench::results
