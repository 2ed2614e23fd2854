#pragma once

#include <optional>
#include <string>

#include "cycle_model/schedule.h"

namespace slotbench::model {

// Replays several iterations of a schedule cycle by cycle, and says what makes it illegal for
// `original` on this machine, if anything does. It shares no code with the scheduler.
std::optional<std::string> FindFault(const Schedule& schedule, const Graph& original,
                                     const Machine& machine);

}  // namespace slotbench::model
