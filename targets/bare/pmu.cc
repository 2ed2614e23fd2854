// Measuring with the cycle counter of the performance monitors.

#include <slotbench/benchmark.h>

#include "targets/aligned_call.h"
#include "targets/arm_cores.h"
#include "targets/bare/board.h"
#include "targets/message.h"
#include "targets/platform.h"
#include "targets/qemu/hints.h"

namespace slotbench::platform {
namespace {

// The counter has 32 bits, and no interrupt is set up to tell how often it wrapped. Work that
// overflows it, which takes two seconds at 1 GHz, is run again, counting every 64th cycle.
uint64_t Count(const std::function<void()>& work) {
  constexpr uint32_t kCycleCounter = 1U << 31;
  constexpr uint32_t kEnable = 0b0001;
  constexpr uint32_t kDivide = 0b1000;
  constexpr uint32_t kStart = 1U << 31;  // QEMU notices an overflow only from the upper half.
  for (const uint64_t divider : {1, 64}) {
    asm volatile(
        "mcr p15, 0, %0, c9, c12, 0\n"  // PMCR
        "mcr p15, 0, %1, c9, c12, 1\n"  // PMCNTENSET
        "mcr p15, 0, %2, c9, c13, 0\n"  // PMCCNTR
        "mcr p15, 0, %1, c9, c12, 3\n"  // PMOVSR, to clear it.
        "isb"
        :
        : "r"(kEnable | (divider > 1 ? kDivide : 0)), "r"(kCycleCounter), "r"(kStart)
        : "memory");
    work();
    uint32_t count = 0;
    uint32_t overflows = 0;
    asm volatile(
        "dsb\n isb\n"                   // NEON runs behind the core, so its stores are awaited.
        "mrc p15, 0, %0, c9, c13, 0\n"  // PMCCNTR
        "mrc p15, 0, %1, c9, c12, 3"
        : "=&r"(count), "=r"(overflows)
        :
        : "memory");
    // A PMU that is not emulated reads as 0.
    if ((overflows & kCycleCounter) == 0) return count < kStart ? 0 : (count - kStart) * divider;
  }
  Fail("one call takes over 2^37 cycles, more than the PMU can count; choose a smaller --size");
}

// No real core multiplies in a cycle, so this tells cycles from instructions, and from nothing.
bool CountsCycles() {
  constexpr uint64_t kMultiplies = 1000;
  return 2 * Count([] {
           uint32_t value = 3;
           asm volatile(".rept %c1\n mul %0, %0, %0\n .endr" : "+r"(value) : "i"(int{kMultiplies}));
         }) >
         3 * kMultiplies;
}

std::string CoreName() {
  uint32_t id = 0;
  asm("mrc p15, 0, %0, c0, c0, 0" : "=r"(id));  // MIDR
  return ArmCoreName(id >> 24, id >> 4 & 0xFFF);
}

}  // namespace

bool MeasuresTime() { return slotbench_header.emulated == 0; }

// Nothing interrupts the work, so one call is a sample.
double Measure(const std::function<void()>& work, bool /*cold*/) {
  if (!MeasuresTime()) {
    const uint64_t count = Count([&] {
      asm volatile(SLOTBENCH_BEGIN_HINT ::: "memory");
      CallOnAlignedStack(work);
      asm volatile(SLOTBENCH_END_HINT ::: "memory");
    });
    Send("pmu", JsonObject().Set("count", count));
    return 0;
  }
  static const bool kCountsCycles = CountsCycles();
  if (!kCountsCycles) Fail("the PMU does not count cycles here; is this an emulator?");
  const uint64_t cycles = Count(work);
  Send("timing", JsonObject().Set("cycles", cycles).Set("cpu", CoreName()));
  // The clock is not known. This only decides when there have been samples enough.
  constexpr double kUsualHertz = 1e9;
  return static_cast<double>(cycles) / kUsualHertz;
}

}  // namespace slotbench::platform
