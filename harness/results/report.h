#pragma once

#include <string>
#include <vector>

#include "harness/results/findings.h"
#include "harness/results/row.h"

namespace slotbench::results {

// One page that needs no network. It shows the last of the runs, and the others as its history.
// The studies follow.
std::string ReportHtml(const std::vector<Results>& runs, const std::vector<Findings>& studies);

}  // namespace slotbench::results
