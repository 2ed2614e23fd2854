#include "targets/host/clock.h"

#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>

namespace slotbench::platform {
namespace {

// About 0.1 ms, since longer samples are too often interrupted.
constexpr int kChainLinks = 100'000;

// A multiply takes 3 cycles on every x86 core with SSE4 but the Atoms, and recent ones shortcut
// chains of additions. Elsewhere only the addition has a latency that all cores agree on.
#if defined(__x86_64__)
constexpr double kChainCycles = 3.0 * kChainLinks;
uint64_t Link(uint64_t value, uint64_t operand) { return value * operand; }
#else
constexpr double kChainCycles = kChainLinks;
uint64_t Link(uint64_t value, uint64_t operand) { return value + operand; }
#endif

void RunChain() {
  uint64_t value = 1;
  uint64_t operand = 3;
#pragma GCC unroll 20
  for (int i = 0; i < kChainLinks; ++i) {
    value = Link(value, operand);
    asm volatile("" : "+r"(value), "+r"(operand));
  }
}

}  // namespace

CycleCounter OpenCycleCounter() {
  perf_event_attr event{};
  event.size = sizeof event;
  event.type = PERF_TYPE_HARDWARE;
  event.config = PERF_COUNT_HW_CPU_CYCLES;
  event.pinned = 1;  // A counter that takes turns with others would undercount.
  event.exclude_kernel = 1;
  event.exclude_hv = 1;
  const auto file = static_cast<int>(syscall(SYS_perf_event_open, &event, 0, -1, -1, 0));
  return [file]() -> std::optional<uint64_t> {
    uint64_t count = 0;
    if (file < 0 || read(file, &count, sizeof count) != sizeof count) return std::nullopt;
    return count;
  };
}

bool CountsCycles(const CycleCounter& counter) {
  const std::optional<uint64_t> before = counter();
  RunChain();
  const std::optional<uint64_t> after = counter();
  return before && after && static_cast<double>(*after - *before) >= 0.9 * kChainCycles;
}

double MeasureHertz() {
  using Clock = std::chrono::steady_clock;
  auto fastest = Clock::duration::max();
  for (int sample = 0; sample < 10; ++sample) {
    const auto start = Clock::now();
    RunChain();
    fastest = std::min(fastest, Clock::now() - start);
  }
  return kChainCycles / std::chrono::duration<double>(fastest).count();
}

}  // namespace slotbench::platform
