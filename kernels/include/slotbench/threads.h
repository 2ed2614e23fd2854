// Link slotbench::threads for this; the kernels themselves start no threads.
#pragma once

#include <slotbench/parallel.h>

namespace slotbench {

// A pool of `threads` in all, the calling one included; 0 is one for each processor that this
// process may use. The pool lives as long as any copy of the result. Jobs from several threads
// take turns.
Parallel ThreadPool(int threads = 0);

}  // namespace slotbench
