// Measuring under Linux, on the host or on a device.

#include <sched.h>
#include <slotbench/benchmark.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "targets/linux/processor.h"
#include "targets/linux/repeat.h"
#include "targets/message.h"
#include "targets/platform.h"
#include "targets/qemu/region.h"

namespace slotbench::platform {
namespace {

// Among equals, the one that the scheduler chose is the least likely to be busy.
int ChooseCore() {
  if (const char* asked = std::getenv("SLOTBENCH_CORE")) {
    return static_cast<int>(std::strtol(asked, nullptr, 10));
  }
  std::vector<int> cores{sched_getcpu()};
  cpu_set_t allowed{};
  sched_getaffinity(0, sizeof allowed, &allowed);
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (CPU_ISSET(core, &allowed)) cores.push_back(core);
  }
  return FastestCore("", cores);
}

// Stays on one core, so that the clock and the caches are those of the work.
int Pin() {
  const int core = ChooseCore();
  cpu_set_t only{};
  CPU_SET(core, &only);
  if (sched_setaffinity(0, sizeof only, &only) != 0) {
    Fail(("cannot run on core " + std::to_string(core) + "; see --core").c_str());
  }
  return core;
}

// Reading several times the last cache's size pushes out what was there.
Repeats OnceCold(const std::function<void()>& work, const CycleCounter& counter) {
  // The C library may not know that size, or may add up caches that one core cannot use.
  static const std::vector<char> kBallast(
      3 * std::clamp(sysconf(_SC_LEVEL3_CACHE_SIZE), 2L << 20, 40L << 20), 1);
  for (size_t i = 0; i < kBallast.size(); i += 32)
    static_cast<void>(*static_cast<const volatile char*>(&kBallast[i]));
  Repeats once{.calls = 1, .seconds = 0, .cycles = {}};
  once.cycles = CountCycles(counter, [&] {
    const double start = SteadySeconds();
    work();
    once.seconds = SteadySeconds() - start;
  });
  return once;
}

}  // namespace

// The same runner is also started under QEMU, to count what it executes.
bool MeasuresTime() { return std::getenv("SLOTBENCH_UNDER_QEMU") == nullptr; }

double Measure(const std::function<void()>& work, bool cold) {
  if (!MeasuresTime()) {
    qemu::ProfileRegion(work);
    return 0;
  }
  static const int kCore = Pin();
  static const CycleCounter kCounter = IfItCounts(OpenCycleCounter(kCore));
  static const std::string kCoreName = CoreName("", kCore);
  const Repeats repeats = (cold ? OnceCold : Repeat)(work, kCounter);
  const auto calls = static_cast<double>(repeats.calls);
  JsonObject timing;
  timing.Set("seconds", repeats.seconds / calls)
      .Set("hertz", MeasureHertz(SteadySeconds, RunChain))
      .Set("reported_hertz", ReportedHertz("", kCore))
      .Set("cpu", kCoreName)
      .Set("core", kCore)
      .Set("governor", Governor("", kCore));
  if (repeats.cycles) timing.Set("cycles", static_cast<double>(*repeats.cycles) / calls);
  Send("timing", timing);
  return repeats.seconds;
}

}  // namespace slotbench::platform
