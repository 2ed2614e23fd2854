#pragma once

#include <functional>

#include "targets/linux/clock.h"

namespace slotbench::platform {

// Short, so that the variants of a kernel take turns often and see the same machine.
inline constexpr double kSampleSeconds = 0.004;

struct Repeats {
  int64_t calls = 0;
  double seconds = 0;
  std::optional<uint64_t> cycles;
};

// Calls `work` for at least kSampleSeconds, and gives the totals.
Repeats Repeat(const std::function<void()>& work, const CycleCounter& counter);

}  // namespace slotbench::platform
