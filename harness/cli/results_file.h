#pragma once

#include <string>
#include <vector>

#include "harness/cli/record.h"

namespace slotbench::cli {

inline constexpr int kResultsFormat = 1;

// The JSON of docs/results.md.
std::string ResultsJson(const Measurement& measurement, const std::vector<Record>& records);

// In UTC, as stored files have it.
std::string DateNow();

}  // namespace slotbench::cli
