#include "cycle_model/memory.h"

#include <algorithm>

namespace slotbench::model {

MemoryCost CostOfMemory(const Profile& profile, const Machine& machine) {
  MemoryCost cost;
  for (const MemoryLevel& level : machine.memory) {
    Reuse missed;
    for (const Reuse& reuse : profile.reuse) {
      if (reuse.kilobytes < level.kilobytes) continue;
      missed.reads += reuse.reads;
      missed.rereads += reuse.rereads;
      missed.write_backs += reuse.write_backs;
    }
    cost.bytes = static_cast<double>(missed.reads + missed.write_backs) * kLineBytes;
    cost.stall_cycles += static_cast<double>(missed.reads) * level.miss_cycles;
    if (level.bytes_per_cycle > 0) {
      cost.fits = missed.rereads == 0;
      cost.transfer_cycles = std::max(cost.transfer_cycles, cost.bytes / level.bytes_per_cycle);
    }
  }
  return cost;
}

}  // namespace slotbench::model
