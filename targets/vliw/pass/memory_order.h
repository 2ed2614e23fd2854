#pragma once

#include <llvm/Analysis/AliasAnalysis.h>

#include "targets/message.h"
#include "targets/vliw/pass/lowering.h"

namespace slotbench::vliw {

// For each step of a block, the MemoryOrder entries that it must follow. Two accesses, one of them
// a write, keep their order unless they are shown not to overlap, and no access passes a call or
// the branch that may end its loop.
std::vector<std::vector<JsonObject>> OrderAccesses(llvm::BasicBlock& block,
                                                   const std::vector<Step>& steps,
                                                   llvm::AAResults& aliases,
                                                   llvm::ScalarEvolution& scev);

}  // namespace slotbench::vliw
