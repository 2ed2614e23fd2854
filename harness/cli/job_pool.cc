#include "harness/cli/job_pool.h"

#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <future>
#include <thread>

namespace slotbench::cli {
namespace {

class ProgressLine {
 public:
  explicit ProgressLine(size_t total) : total_(total) {}
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { Show(""); }

  void Start(const std::string& what) { Show(fmt::format("[{}/{}] {}", ++started_, total_, what)); }

 private:
  static void Show(const std::string& text) {
    if (isatty(STDERR_FILENO) != 0) std::fprintf(stderr, "\r\033[K%s", text.c_str());
  }

  size_t total_;
  std::atomic<size_t> started_ = 0;
};

void OnAllCores(size_t count, const std::function<void(size_t index)>& work) {
  std::atomic<size_t> next = 0;
  std::vector<std::future<void>> workers(std::max(1U, std::thread::hardware_concurrency()));
  for (std::future<void>& worker : workers) {
    worker = std::async(std::launch::async, [&] {
      try {
        for (size_t i = next++; i < count; i = next++) work(i);
      } catch (...) {
        next = count;
        throw;
      }
    });
  }
  for (std::future<void>& worker : workers) worker.get();
}

}  // namespace

void ForEachIndex(const std::string& what, size_t count,
                  const std::function<void(size_t index)>& work) {
  ProgressLine progress(count);
  OnAllCores(count, [&](size_t index) {
    progress.Start(what);
    work(index);
  });
}

void ForEachJob(const std::vector<Job>& jobs, bool quiet_timing,
                const std::function<void(size_t index)>& work) {
  ProgressLine progress(jobs.size());
  const auto run = [&](size_t index) {
    progress.Start(fmt::format("{} on {}", jobs[index].kernel.name, jobs[index].target.name));
    work(index);
  };
  std::vector<size_t> together;
  for (size_t i = 0; i < jobs.size(); ++i) {
    if ((quiet_timing && jobs[i].target.timed) || !jobs[i].target.device.empty()) {
      run(i);
    } else {
      together.push_back(i);
    }
  }
  OnAllCores(together.size(), [&](size_t i) { run(together[i]); });
}

}  // namespace slotbench::cli
