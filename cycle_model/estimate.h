// A profile and a machine in, cycles out. Always formula <= bound <= cycles.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cycle_model/bounds.h"
#include "cycle_model/memory.h"
#include "cycle_model/scheduler.h"

namespace slotbench::model {

struct BlockEstimate {
  const Block* block;
  Demand demand;                     // Of all its executions, before spills.
  std::optional<Schedule> schedule;  // Unless the machine runs out of order.
  double cycles = 0;                 // With stalls; without a schedule, the block's own bound.
};

struct Estimate {
  Demand demand;
  double instructions = 0;
  double formula = 0;      // From the vector slots alone.
  double issue_bound = 0;  // From every slot and unit.
  double bound = 0;        // From those and the memory's bandwidth.
  std::string bottleneck;
  MemoryCost memory;
  std::vector<BlockEstimate> blocks;

  // Unless the machine runs out of order:
  std::optional<double> compute_cycles;  // The schedules, with no memory.
  std::optional<double> cycles;
};

// The result points into both arguments. Throws a MachineError if an operation has no cost.
Estimate EstimateCycles(const Profile& profile, const Machine& machine, Policy policy);

}  // namespace slotbench::model
