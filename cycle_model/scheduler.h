// Chooses the best schedule that the heuristics find within the machine's registers.
#pragma once

#include <cstdint>

#include "cycle_model/schedule.h"

namespace slotbench::model {

enum class Policy : uint8_t {
  kInOrder,    // A weak compiler: it bundles within an iteration, and never overlaps two.
  kPipelined,  // Software pipelining, where the loop runs long enough for it to pay.
};

inline constexpr std::array<std::string_view, 2> kPolicyNames{"in-order", "pipelined"};

// `graph` is that of `block`. Throws a MachineError if the machine has too few registers for it.
Schedule ScheduleBlock(const Block& block, const Graph& graph, const Machine& machine,
                       Policy policy);

}  // namespace slotbench::model
