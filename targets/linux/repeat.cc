// For the static runners: distributions ship Google Benchmark only as a shared library.

#include "targets/linux/repeat.h"

namespace slotbench::platform {

Repeats Repeat(const std::function<void()>& work, const CycleCounter& counter) {
  Repeats repeats;
  while (repeats.seconds < kSampleSeconds) {
    repeats.calls = repeats.calls == 0 ? 1 : 2 * repeats.calls;
    repeats.cycles = CountCycles(counter, [&] {
      const double start = SteadySeconds();
      for (int64_t i = 0; i < repeats.calls; ++i) work();
      repeats.seconds = SteadySeconds() - start;
    });
  }
  return repeats;
}

}  // namespace slotbench::platform
