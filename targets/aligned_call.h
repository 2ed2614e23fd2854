#pragma once

#include <functional>

namespace slotbench {

// Calls `work` with the stack at the start of a cache line, so that which lines it touches does not
// depend on the environment or on address randomisation.
[[gnu::noinline]] inline void CallOnAlignedStack(const std::function<void()>& work) {
  alignas(128) char anchor = 0;
  work();
  asm volatile("" : : "r"(&anchor));
}

}  // namespace slotbench
