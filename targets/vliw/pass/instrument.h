#pragma once

#include <llvm/IR/PassManager.h>

namespace slotbench::vliw {

// Gives a function its counters and its FunctionRecord.
void Instrument(llvm::Function& function, llvm::FunctionAnalysisManager& analyses,
                uint64_t vector_bytes);

}  // namespace slotbench::vliw
