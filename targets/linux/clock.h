// Where cycle figures come from under Linux. A timer's ticks are never taken for cycles.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

namespace slotbench::platform {

// Reads a count of the core's cycles; empty if that fails.
using CycleCounter = std::function<std::optional<uint64_t>()>;

// This thread's hardware counter on `core`. Reading it fails where there is none, or access is
// denied.
CycleCounter OpenCycleCounter(int core);

// Some counters open without error and then never move, or count something else. Reading the result
// fails if `counter` is one of them.
CycleCounter IfItCounts(const CycleCounter& counter);

std::optional<uint64_t> CountCycles(const CycleCounter& counter, const std::function<void()>& work);

double SteadySeconds();

// Runs a chain of instructions of known latency, and returns its cycles: about 0.1 ms of them.
double RunChain();

// The core's clock just now, from timing `chain`.
double MeasureHertz(const std::function<double()>& seconds, const std::function<double()>& chain);

}  // namespace slotbench::platform
