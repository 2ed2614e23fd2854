// Measuring under Linux, on the host or on a device.

#include <sched.h>
#include <slotbench/benchmark.h>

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

}  // namespace

// The same runner is also started under QEMU, to count what it executes.
bool MeasuresTime() { return std::getenv("SLOTBENCH_UNDER_QEMU") == nullptr; }

double Measure(const std::function<void()>& work) {
  if (!MeasuresTime()) {
    qemu::ProfileRegion(work);
    return 0;
  }
  static const int kCore = Pin();
  static const CycleCounter kCounter = IfItCounts(OpenCycleCounter(kCore));
  static const std::string kCoreName = CoreName("", kCore);
  const Repeats repeats = Repeat(work, kCounter);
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
