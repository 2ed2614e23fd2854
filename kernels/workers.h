// Shares a job among the caller's threads.
#pragma once

#include <slotbench/parallel.h>
#include <slotbench/status.h>

#include <algorithm>

#include "kernels/scratch_layout.h"

namespace slotbench {

inline constexpr Status kOutOfMemory = Status::Error("out of memory");

// From `first` up to but not including `end`.
struct Span {
  int first;
  int end;

  constexpr int size() const { return end - first; }
  constexpr bool empty() const { return end <= first; }

  constexpr Span Within(Span bounds) const {
    const int begin = std::clamp(first, bounds.first, std::max(bounds.first, bounds.end));
    return {begin, std::max(begin, std::min(end, bounds.end))};
  }

  // One of `parts` nearly equal pieces.
  constexpr Span Part(int index, int parts) const {
    const auto cut = [&](int i) { return first + static_cast<int>(int64_t{size()} * i / parts); };
    return {cut(index), cut(index + 1)};
  }
};

// How many tasks to make of a job that is worth cutting into at most `most`.
inline int TaskCount(const Parallel& parallel, int most) {
  return parallel.run ? std::max(std::min(parallel.threads, most), 1) : 1;
}

// Calls task(a part of `whole`, its index) for each of `count` parts.
template <class Task>
void ForEachPart(const Parallel& parallel, Span whole, int count, const Task& task) {
  if (count == 1) return task(whole, 0);
  parallel.run(count, [&](int index) { task(whole.Part(index, count), index); });
}

// A Worker(layout, job) may take arrays from its layout but not touch them, as it is also
// constructed just to be measured.
template <class Worker, class Job>
ScratchLayout MeasureWorker(const Job& job) {
  ScratchLayout layout;
  static_cast<void>(Worker(layout, job));
  return layout;
}

// Makes sure that RunWorkers will not run out of memory.
template <class Worker, class Job>
bool ReserveWorkers(int count, Scratch& scratch, const Job& job) {
  return MeasureWorker<Worker>(job).Reserve(scratch, count) != nullptr;
}

// Calls Worker(layout, job).Run(part) for each part, with scratch memory of its own.
template <class Worker, class Job>
Status RunWorkers(const Parallel& parallel, Span whole, int count, Scratch& scratch,
                  const Job& job) {
  const ScratchLayout measure = MeasureWorker<Worker>(job);
  std::byte* memory = measure.Reserve(scratch, count);
  if (memory == nullptr) return kOutOfMemory;
  ForEachPart(parallel, whole, count, [&](Span part, int index) {
    ScratchLayout layout(memory + measure.bytes() * index);
    Worker(layout, job).Run(part);
  });
  return {};
}

}  // namespace slotbench
