// Schedules iterations one after another, each node as early as its operands, the resources and the
// registers allow. The pattern that this settles into need not repeat exactly, so it serves as a
// guide for a schedule that does.
#pragma once

#include <vector>

#include "cycle_model/graph.h"

namespace slotbench::model {

struct Stream {
  std::vector<int> cycles;  // Of the last iteration's nodes, from its first.
  double period = 0;        // Between the later iterations.
};

// A node that finds no cycle within `registers` waits for all the nodes before it. If `rationed`,
// nodes that have a choice of resources leave the scarce ones to those that have none.
Stream RunStream(const Graph& graph, int registers, int iterations, bool rationed);

}  // namespace slotbench::model
