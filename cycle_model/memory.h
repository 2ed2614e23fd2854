#pragma once

#include <optional>

#include "cycle_model/machine.h"
#include "cycle_model/profile.h"

namespace slotbench::model {

struct MemoryCost {
  double stall_cycles = 0;     // Added to the computing.
  double transfer_cycles = 0;  // Overlapped with it.
  double bytes = 0;            // That move to and from the largest level.
  // For a level that is filled by DMA: nothing that the kernel wrote has to be fetched back into
  // it.
  std::optional<bool> fits;
};

MemoryCost CostOfMemory(const Profile& profile, const Machine& machine);

}  // namespace slotbench::model
