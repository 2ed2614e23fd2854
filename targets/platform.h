// What a runner needs from the place where it runs. Each target links one implementation.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string_view>

namespace slotbench::platform {

// Zeroed memory, aligned to at least 4,096 bytes and perhaps longer than asked. Touching the bytes
// just before or after it is a fault. Empty if memory ran out.
std::span<std::byte> MapGuarded(size_t bytes);
void Unmap(std::span<std::byte> memory);

// Makes Highway dispatch to the instruction set `level`, or to the best one if that is empty.
// Returns the name of what will run, or null if the processor or the build lacks it.
const char* SelectInstructionSet(std::string_view level);

// Whether measurements vary, so that it pays to take many.
bool MeasuresTime();

// Runs `work` and sends one "timing" or "profile" message about it. Returns the seconds that took,
// where time is measured. With `cold`, a target that repeats the call takes one from empty caches.
double Measure(const std::function<void()>& work, bool cold);

}  // namespace slotbench::platform
