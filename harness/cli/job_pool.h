#pragma once

#include <functional>
#include <vector>

#include "harness/cli/plan.h"

namespace slotbench::cli {

// Calls work(index) for each index under `count`, on all cores, and shows progress if standard
// error is a terminal. The first exception ends it.
void ForEachIndex(const std::string& what, size_t count,
                  const std::function<void(size_t index)>& work);

// The same for jobs. With `quiet_timing`, the jobs of timed targets first run one at a time, with
// nothing beside them. Those of a device always do.
void ForEachJob(const std::vector<Job>& jobs, bool quiet_timing,
                const std::function<void(size_t index)>& work);

}  // namespace slotbench::cli
