// Places a graph's nodes in cycles and resources, by one heuristic.
#pragma once

#include <optional>

#include "cycle_model/schedule.h"

namespace slotbench::model {

// A guide gives each node the cycle to aim at. With an empty one, the node that starts the longest
// chain goes first, as early as it can.
using Guide = std::vector<int>;

// No iteration begins before the last has issued.
Schedule PlaceAlone(const Graph& graph, const Guide& guide);

// The same, with no node before the one before it, as a core that issues in order runs them.
Schedule PlaceInOrder(const Graph& graph);

// Iterative modulo scheduling (Rau, 1994), if it succeeds. The interval is at least the
// RecurrenceBound.
std::optional<Schedule> PlaceOverlapped(const Graph& graph, const Guide& guide, int interval);

}  // namespace slotbench::model
