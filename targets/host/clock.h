// Where the host's cycle figures come from. A timer's ticks are never taken for cycles.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

namespace slotbench::platform {

// Reads a count of the core's cycles; empty if that fails.
using CycleCounter = std::function<std::optional<uint64_t>()>;

// This thread's hardware counter. Reading it fails where there is none, or access is denied.
CycleCounter OpenCycleCounter();

// Some counters open without error and then never move, or count something else.
bool CountsCycles(const CycleCounter& counter);

// The core's clock just now, from timing a chain of instructions of known latency.
double MeasureHertz();

}  // namespace slotbench::platform
