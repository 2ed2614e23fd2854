#include <slotbench/threads.h>

#include <algorithm>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#ifdef __linux__
#include <sched.h>
#endif

namespace slotbench {
namespace {

int UsableProcessors() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof(allowed), &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
}

// Its threads sleep between jobs, since a frame's other work needs the processors.
class Pool {
 public:
  explicit Pool(int helpers) {
    helpers_.reserve(static_cast<size_t>(helpers));
    for (int i = 0; i < helpers; ++i) {
      helpers_.emplace_back([this](const std::stop_token& stop) {
        std::unique_lock lock(mutex_);
        while (posted_.wait(lock, stop, [this] { return next_ < count_; })) Work(lock);
      });
    }
  }

  void Run(int count, const Parallel::Task& task) {
    const std::scoped_lock turn(one_job_);
    std::unique_lock lock(mutex_);
    task_ = &task;
    next_ = 0;
    count_ = unfinished_ = count;
    posted_.notify_all();
    Work(lock);
    finished_.wait(lock, [this] { return unfinished_ <= 0; });
  }

 private:
  void Work(std::unique_lock<std::mutex>& lock) {
    while (next_ < count_) {
      const int index = next_++;
      lock.unlock();
      (*task_)(index);
      lock.lock();
      if (--unfinished_ == 0) finished_.notify_one();
    }
  }

  std::mutex one_job_;
  std::mutex mutex_;
  std::condition_variable_any posted_;
  std::condition_variable finished_;
  const Parallel::Task* task_ = nullptr;
  int next_ = 0;
  int count_ = 0;
  int unfinished_ = 0;
  std::vector<std::jthread> helpers_;  // Last, so that they stop before the rest goes.
};

}  // namespace

Parallel ThreadPool(int threads) {
  if (threads <= 0) threads = UsableProcessors();
  return {threads, [pool = std::make_shared<Pool>(threads - 1)](
                       int count, const Parallel::Task& task) { pool->Run(count, task); }};
}

}  // namespace slotbench
