// Takes one timing sample with Google Benchmark.

#include "targets/linux/repeat.h"

#include <benchmark/benchmark.h>

namespace slotbench::platform {
namespace {

class LastRun : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& runs) override { run_ = runs.back(); }

  const Run& run() const { return run_; }

 private:
  Run run_;
};

}  // namespace

Repeats Repeat(const std::function<void()>& work, const CycleCounter& counter) {
  std::optional<uint64_t> cycles;
  const auto repeat = [&](benchmark::State& state) {
    cycles = CountCycles(counter, [&] {
      for ([[maybe_unused]] const auto iteration : state) work();
    });
  };
  benchmark::RegisterBenchmark("sample", repeat)->MinTime(kSampleSeconds)->UseRealTime();
  LastRun reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter, "all");
  benchmark::ClearRegisteredBenchmarks();
  return {.calls = static_cast<int64_t>(reporter.run().iterations),
          .seconds = reporter.run().real_accumulated_time,
          .cycles = cycles};
}

}  // namespace slotbench::platform
