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

  void Start(const Job& job) {
    Show(fmt::format("[{}/{}] {} on {}", ++started_, total_, job.kernel.name, job.target.name));
  }

 private:
  static void Show(const std::string& text) {
    if (isatty(STDERR_FILENO) != 0) std::fprintf(stderr, "\r\033[K%s", text.c_str());
  }

  size_t total_;
  std::atomic<size_t> started_ = 0;
};

}  // namespace

void ForEachJob(const std::vector<Job>& jobs, bool quiet_timing,
                const std::function<void(size_t index)>& work) {
  ProgressLine progress(jobs.size());
  const auto run = [&](size_t index) {
    progress.Start(jobs[index]);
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
  std::atomic<size_t> next = 0;
  std::vector<std::future<void>> workers(std::max(1U, std::thread::hardware_concurrency()));
  for (std::future<void>& worker : workers) {
    worker = std::async(std::launch::async, [&] {
      for (size_t i = next++; i < together.size(); i = next++) run(together[i]);
    });
  }
  for (std::future<void>& worker : workers) worker.get();
}

}  // namespace slotbench::cli
