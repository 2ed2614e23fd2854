// The ways in which other tools have reported a wrong clock.

#include <doctest/doctest.h>
#include <unistd.h>

#include <cmath>
#include <filesystem>
#include <fstream>

#include "targets/linux/clock.h"
#include "targets/linux/processor.h"

namespace slotbench::platform {
namespace {

TEST_CASE("a counter is trusted only if it counts about as fast as a core") {
  const auto trusted = [](const CycleCounter& counter) {
    return CountCycles(IfItCounts(counter), [] {}).has_value();
  };
  CHECK_FALSE(trusted([] { return std::nullopt; }));  // Access is denied.
  CHECK_FALSE(trusted(OpenCycleCounter(1 << 20)));    // Linux refuses to open it.
  CHECK_FALSE(trusted([] { return 42; }));            // It opens, and is frozen.
  uint64_t count = 0;
  CHECK_FALSE(trusted([&] { return count += 1920; }));  // 0.1 ms at 19.2 MHz.
  CHECK(trusted([&] { return count += 400'000; }));
}

TEST_CASE("the clock is the core's, whatever the timer ticks at") {
  for (const double timer_hertz : {32'768.0, 19.2e6, 1e9}) {
    for (const double core_hertz : {300e6, 1.2e9, 4e9}) {
      CAPTURE(timer_hertz);
      double now = 1;
      int chains = 0;
      const auto seconds = [&] { return std::floor((now += 30e-9) * timer_hertz) / timer_hertz; };
      const auto chain = [&] {
        const bool interrupted = ++chains == 1;
        now += 1e5 / core_hertz + (interrupted ? 1e-3 : 0);
        return 1e5;
      };
      CHECK(MeasureHertz(seconds, chain) == doctest::Approx(core_hertz).epsilon(0.01));
    }
  }
}

class MockLinux {
 public:
  MockLinux() = default;
  MockLinux(const MockLinux&) = delete;
  MockLinux& operator=(const MockLinux&) = delete;
  ~MockLinux() {
    std::error_code ignored;
    std::filesystem::remove_all(root_, ignored);
  }

  void Append(const std::string& file, const std::string& text) const {
    std::filesystem::create_directories((root_ / file).parent_path());
    std::ofstream(root_ / file, std::ios::app) << text << '\n';
  }

  std::string root() const { return root_; }

 private:
  std::filesystem::path root_ =
      std::filesystem::temp_directory_path() / ("slotbench-linux-" + std::to_string(getpid()));
};

TEST_CASE("with two clusters, a big core is chosen, and each core's facts are its own") {
  const MockLinux board;
  for (int core = 0; core < 12; ++core) {
    const bool big = core >= 10;
    const std::string folder = "sys/devices/system/cpu/cpu" + std::to_string(core);
    board.Append("proc/cpuinfo",
                 "processor\t: " + std::to_string(core) +
                     "\nCPU implementer\t: 0x41\nCPU architecture: 8\nCPU part\t: " +
                     (big ? "0xd08\n" : "0xd03\n"));
    board.Append(folder + "/cpu_capacity", big ? "1024" : "485");
    board.Append(folder + "/cpufreq/cpuinfo_max_freq", big ? "1800000" : "2000000");
    board.Append(folder + "/cpufreq/scaling_cur_freq", big ? "1608000" : "408000");
    board.Append(folder + "/cpufreq/scaling_governor", big ? "performance" : "ondemand");
  }
  CHECK(FastestCore(board.root(), {0, 1, 10, 11}) == 10);
  CHECK(FastestCore(board.root(), {11, 0, 10, 11}) == 11);
  CHECK(CoreName(board.root(), 10) == "Cortex-A72");
  CHECK(CoreName(board.root(), 1) == "Cortex-A53");
  CHECK(ReportedHertz(board.root(), 10) == 1608e6);
  CHECK(ReportedHertz(board.root(), 1) == 408e6);
  CHECK(Governor(board.root(), 10) == "performance");
}

TEST_CASE("an old kernel names the core once, and may say nothing of its clock") {
  const MockLinux board;
  board.Append("proc/cpuinfo",
               "Processor\t: ARMv7 Processor rev 10 (v7l)\nprocessor\t: 0\n\nprocessor\t: 1\n\n"
               "CPU implementer\t: 0x41\nCPU part\t: 0xc09\nRevision\t:");
  CHECK(CoreName(board.root(), 0) == "Cortex-A9");
  CHECK(ReportedHertz(board.root(), 0) == 0);
  CHECK(Governor(board.root(), 0).empty());
  CHECK(FastestCore(board.root(), {1, 0, 1}) == 1);
}

}  // namespace
}  // namespace slotbench::platform
