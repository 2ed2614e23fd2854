// What the profiling pass leaves in a program for the runtime to find.
#pragma once

#include <cstdint>

namespace slotbench::vliw {

// One for each profiled function, in the section kRecordSection.
struct FunctionRecord {
  const void* address;
  // The function's blocks in the profile's JSON, separated by commas. kCounterMark and an index
  // stand for the value of a counter.
  const char* blocks;
  uint64_t* counters;  // The first counts the calls.
  uint64_t counter_count;
};

inline constexpr const char* kRecordSection = "slotbench_records";
inline constexpr char kCounterMark = '\1';

}  // namespace slotbench::vliw

// The pass inserts calls to these.
extern "C" {

// They are called only while this is true.
extern bool slotbench_measuring;

// Before an access. A whole vector's has model::kAlignmentClasses counters in `alignments`.
void SlotbenchOnAccess(const void* address, uint64_t bytes, int writes, uint64_t* alignments);

// Before a call to a function that the pass has not seen.
void SlotbenchOnCall(const void* callee, const char* name);
}
