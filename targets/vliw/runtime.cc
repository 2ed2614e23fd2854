// Measuring on the model: collects the counters that the pass put into the kernel, as a profile.

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <map>
#include <span>
#include <string>
#include <unordered_set>

#include "cycle_model/profile.h"
#include "targets/aligned_call.h"
#include "targets/message.h"
#include "targets/platform.h"
#include "targets/reuse.h"
#include "targets/vliw/records.h"

// The linker defines these around the section.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,*-avoid-c-arrays)
extern "C" const slotbench::vliw::FunctionRecord __start_slotbench_records[];
extern "C" const slotbench::vliw::FunctionRecord __stop_slotbench_records[];
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,*-avoid-c-arrays)

namespace slotbench::vliw {
namespace {

struct Region {
  std::unordered_set<const void*> profiled;
  std::map<const char*, uint64_t> unseen_calls;
  ReuseTracker reuse;
};

Region* region = nullptr;  // Null while nothing is being measured.

std::span<const FunctionRecord> Records() {
  return {__start_slotbench_records, __stop_slotbench_records};
}

void AppendBlocks(const FunctionRecord& record, std::string& json) {
  for (const char* at = record.blocks; *at != '\0';) {
    if (*at == kCounterMark) {
      char* end = nullptr;
      json += std::to_string(record.counters[std::strtoul(at + 1, &end, 10)]);
      at = end;
    } else {
      json += *at++;
    }
  }
}

// A function whose code is unseen appears as one operation, which no machine has a cost for unless
// its file gives one.
JsonObject UnseenCall(const std::string& name, uint64_t count) {
  const std::vector instructions{JsonObject().Set("operation", "call to " + name)};
  return JsonObject()
      .Set("function", "the kernel")
      .Set("count", count)
      .Set("entries", count)
      .Set("instructions", instructions);
}

void SendProfile(const Region& finished) {
  std::string blocks;
  for (const FunctionRecord& record : Records()) {
    if (record.counters[0] == 0) continue;
    if (!blocks.empty()) blocks += ',';
    AppendBlocks(record, blocks);
  }
  for (const auto& [name, count] : finished.unseen_calls) {
    blocks += ',' + UnseenCall(name, count).text();
  }
  Send("profile", JsonObject()
                      .SetRaw("blocks", '[' + blocks + ']')
                      .Set("reuse", finished.reuse.FinishAsJson()));
}

}  // namespace
}  // namespace slotbench::vliw

bool slotbench_measuring = false;

void SlotbenchOnAccess(const void* address, uint64_t bytes, int writes, uint64_t* alignments) {
  const auto at = reinterpret_cast<uintptr_t>(address);
  slotbench::vliw::region->reuse.Touch(at, bytes, writes != 0);
  if (alignments == nullptr) return;
  ++alignments[std::min(std::countr_zero(at), slotbench::model::kAlignmentClasses - 1)];
}

void SlotbenchOnCall(const void* callee, const char* name) {
  using slotbench::vliw::region;
  if (!region->profiled.contains(callee)) ++region->unseen_calls[name];
}

namespace slotbench::platform {

const char* SelectInstructionSet(std::string_view /*level*/) {
  static const std::string kName = "VLIW" + std::to_string(8 * SLOTBENCH_VECTOR_BYTES);
  return kName.c_str();
}

bool MeasuresTime() { return false; }

double Measure(const std::function<void()>& work, bool /*cold*/) {
  vliw::Region region;
  for (const vliw::FunctionRecord& record : vliw::Records()) {
    region.profiled.insert(record.address);
    std::fill_n(record.counters, record.counter_count, 0);
  }
  vliw::region = &region;
  slotbench_measuring = true;
  CallOnAlignedStack(work);
  slotbench_measuring = false;
  vliw::region = nullptr;
  vliw::SendProfile(region);
  return 0;
}

}  // namespace slotbench::platform
