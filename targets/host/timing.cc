// Takes one timing sample with Google Benchmark.

#include <benchmark/benchmark.h>
#include <sched.h>

#include <cstdlib>

#include "targets/host/clock.h"
#include "targets/message.h"
#include "targets/platform.h"
#include "targets/qemu/region.h"

namespace slotbench::platform {
namespace {

// Short, so that the variants of a kernel take turns often and see the same machine.
constexpr double kSampleSeconds = 0.004;

class LastRun : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& runs) override { run_ = runs.back(); }

  const Run& run() const { return run_; }

 private:
  Run run_;
};

// Stays on one core, so that the clock and the caches are those of the work.
CycleCounter PinAndOpenCounter() {
  cpu_set_t cores;
  CPU_ZERO(&cores);
  CPU_SET(static_cast<size_t>(sched_getcpu()), &cores);
  sched_setaffinity(0, sizeof cores, &cores);
  CycleCounter counter = OpenCycleCounter();
  return CountsCycles(counter) ? counter : [] { return std::nullopt; };
}

}  // namespace

// The same runner is also started under QEMU, to count what it executes.
bool MeasuresTime() { return std::getenv("SLOTBENCH_UNDER_QEMU") == nullptr; }

double Measure(const std::function<void()>& work) {
  if (!MeasuresTime()) {
    qemu::ProfileRegion(work);
    return 0;
  }
  static const CycleCounter kCounter = PinAndOpenCounter();
  std::optional<uint64_t> cycles;
  const auto repeat = [&](benchmark::State& state) {
    const std::optional<uint64_t> before = kCounter();
    for ([[maybe_unused]] const auto iteration : state) work();
    const std::optional<uint64_t> after = kCounter();
    cycles = before && after ? std::optional(*after - *before) : std::nullopt;
  };
  benchmark::RegisterBenchmark("sample", repeat)->MinTime(kSampleSeconds)->UseRealTime();
  LastRun reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter, "all");
  benchmark::ClearRegisteredBenchmarks();

  const auto iterations = static_cast<double>(reporter.run().iterations);
  const double seconds = reporter.run().real_accumulated_time;
  JsonObject timing;
  timing.Set("seconds", seconds / iterations).Set("hertz", MeasureHertz());
  if (cycles) timing.Set("cycles", static_cast<double>(*cycles) / iterations);
  Send("timing", timing);
  return seconds;
}

}  // namespace slotbench::platform
