#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "cycle_model/profile.h"
#include "targets/message.h"

namespace slotbench {

// Follows a stream of accesses, and finds for each line touched how many others were touched since
// its last time. One pass thereby gives the traffic of a store of any size that drops the least
// recently used line. A line that is written before it is read is not fetched.
class ReuseTracker {
 public:
  void Touch(uint64_t address, uint64_t bytes, bool write);

  // Ends the stream: what is still dirty is written back.
  std::vector<model::Reuse> Finish() const;
  std::vector<JsonObject> FinishAsJson() const;

 private:
  struct Line {
    uint32_t time = 0;
    int32_t farthest_since_write = -1;  // In kilobytes; negative if it was never written.
  };

  void TouchLine(uint64_t number, bool write);
  void Mark(uint32_t time, int change);
  uint32_t MarksAfter(uint32_t time) const;
  void Renumber();

  std::unordered_map<uint64_t, Line> lines_;
  // Level 0 marks the times at which some line was last touched; each level above sums 16 entries.
  std::array<std::vector<int32_t>, 6> marks_;
  uint32_t now_ = 0;
  std::vector<model::Reuse> by_kilobytes_;
  uint64_t first_reads_ = 0;
};

}  // namespace slotbench
