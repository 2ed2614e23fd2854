#pragma once

#include <cstdint>
#include <vector>

#include "cycle_model/graph.h"

namespace slotbench::model {

// One iteration of a block, placed in time. Iteration k is the same, k * interval cycles later.
struct Schedule {
  Graph graph;                              // With any spills.
  std::vector<int> cycles;                  // When each node issues.
  std::vector<std::vector<int>> resources;  // What serves each of its uses.
  int interval = 0;
  int length = 0;  // From the first issue until the last result is ready.
  int registers = 0;

  // Each entry pays for filling and draining.
  double Cycles(const Block& block) const {
    return static_cast<double>(block.count - block.entries) * interval +
           static_cast<double>(block.entries) * length;
  }
};

}  // namespace slotbench::model
