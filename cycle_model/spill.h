// Register pressure, and the stores and loads that relieve it.
#pragma once

#include <vector>

#include "cycle_model/graph.h"

namespace slotbench::model {

// The vector registers in use in each cycle of the interval, if node i issues at `cycles[i]`. A
// value holds its registers from its issue to that of its last reader, so one that lives for longer
// than the interval holds several sets.
std::vector<int> Pressure(const Graph& graph, const std::vector<int>& cycles, int interval);

// Adds spills and reloads until the nodes, taken in their own order, need at most `limit` registers
// or nothing more can be moved to memory.
Graph Spill(Graph graph, int limit, const Machine& machine);

}  // namespace slotbench::model
