#include "targets/linux/clock.h"

#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>

namespace slotbench::platform {
namespace {

// A multiply takes 3 cycles on every x86 core with SSE4 but the Atoms, and recent ones shortcut
// chains of additions. Elsewhere only the addition has a latency that all cores agree on.
#if defined(__x86_64__)
constexpr int kLinkCycles = 3;
uintptr_t Link(uintptr_t value, uintptr_t operand) { return value * operand; }
#else
constexpr int kLinkCycles = 1;
uintptr_t Link(uintptr_t value, uintptr_t operand) { return value + operand; }
#endif

// The least that the timer moves by: 30 microseconds on a board that keeps time at 32 kHz.
double TimerStep(const std::function<double()>& seconds) {
  double step = 1;
  for (int sample = 0; sample < 3; ++sample) {
    const double start = seconds();
    double next = start;
    while (next == start) next = seconds();
    step = std::min(step, next - start);
  }
  return step;
}

}  // namespace

CycleCounter OpenCycleCounter(int core) {
  perf_event_attr event{};
  event.size = sizeof event;
  event.type = PERF_TYPE_HARDWARE;
  event.config = PERF_COUNT_HW_CPU_CYCLES;
  event.pinned = 1;  // A counter that takes turns with others would undercount.
  const auto open = [&](bool user_only) {
    event.exclude_kernel = event.exclude_hv = static_cast<unsigned>(user_only) & 1U;
    // Naming the core chooses the right kind of counter, where cores are of two kinds.
    return static_cast<int>(syscall(SYS_perf_event_open, &event, 0, core, -1, 0));
  };
  // The Cortex-A8 and A9 cannot leave out the kernel's cycles.
  int file = open(true);
  if (file < 0) file = open(false);
  return [file]() -> std::optional<uint64_t> {
    uint64_t count = 0;
    if (file < 0 || read(file, &count, sizeof count) != sizeof count) return std::nullopt;
    return count;
  };
}

std::optional<uint64_t> CountCycles(const CycleCounter& counter,
                                    const std::function<void()>& work) {
  const std::optional<uint64_t> before = counter();
  work();
  const std::optional<uint64_t> after = counter();
  return before && after ? std::optional(*after - *before) : std::nullopt;
}

CycleCounter IfItCounts(const CycleCounter& counter) {
  double cycles = 0;
  const std::optional<uint64_t> counted = CountCycles(counter, [&] { cycles = RunChain(); });
  if (counted && static_cast<double>(*counted) >= 0.9 * cycles) return counter;
  return [] { return std::nullopt; };
}

double SteadySeconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

double RunChain() {
  constexpr int kLinks = 100'000;
  uintptr_t value = 1;
  uintptr_t operand = 3;
  // So that the loop's own instructions cost a narrow core next to nothing.
#pragma GCC unroll 200
  for (int i = 0; i < kLinks; ++i) {
    value = Link(value, operand);
    asm volatile("" : "+r"(value), "+r"(operand));
  }
  return kLinks * kLinkCycles;
}

double MeasureHertz(const std::function<double()>& seconds, const std::function<double()>& chain) {
  // Samples are as short as the timer allows, since long ones are too often interrupted.
  const double least_seconds = 200 * TimerStep(seconds);
  double fastest = 0;
  double spent = 0;
  for (int sample = 0; sample < 10 && spent < 0.02; ++sample) {
    const double start = seconds();
    double cycles = 0;
    double elapsed = 0;
    while (elapsed < least_seconds) {
      cycles += chain();
      elapsed = seconds() - start;
    }
    fastest = std::max(fastest, cycles / elapsed);
    spent += elapsed;
  }
  return fastest;
}

}  // namespace slotbench::platform
