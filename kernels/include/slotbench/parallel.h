#pragma once

#include <functional>

namespace slotbench {

// Lends the caller's threads to a kernel, whose output does not depend on them. The default runs
// everything on the calling thread; slotbench/threads.h has a pool.
struct Parallel {
  using Task = std::function<void(int index)>;

  // The most tasks to cut a job into. Each needs scratch memory of its own.
  int threads = 1;

  // Calls task(0) to task(count - 1), in any order or at once, and returns when all have.
  std::function<void(int count, const Task& task)> run;
};

}  // namespace slotbench
