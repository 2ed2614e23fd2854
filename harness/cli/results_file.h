#pragma once

#include <string>
#include <vector>

#include "harness/cli/plan.h"
#include "harness/cli/record.h"

namespace slotbench::cli {

// The JSON of docs/results.md. `input` says what the frames were.
std::string ResultsJson(const Plan& plan, const std::string& input,
                        const std::vector<Record>& records);

}  // namespace slotbench::cli
