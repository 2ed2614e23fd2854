// Decides what a VLIW would execute for one function of optimised LLVM IR.
#pragma once

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/IR/Function.h>

#include <optional>
#include <string>
#include <vector>

namespace slotbench::vliw {

struct Access {
  llvm::Value* address;
  uint64_t bytes;  // 0 if its extent is not known.
  bool writes;
};

// The memory that a load, a store or one of the model's operations touches.
std::optional<Access> AccessOf(llvm::Instruction& instruction);

struct Step {
  std::string operation;
  llvm::Instruction* source;            // For its line, and unless `overhead` for its operands.
  bool overhead = false;                // It steps an address or sets a loop up.
  const llvm::Value* stream = nullptr;  // The operand, if any, that is a stream's address.
};

// The steps of every block. Nothing is charged for constants, for reinterpreting a value, or for
// the branch of a counted loop; an address that steps evenly costs one step in each iteration, in
// place of its arithmetic. Calls of memcpy and memset are left to the caller.
using Lowering = llvm::MapVector<llvm::BasicBlock*, std::vector<Step>>;
Lowering Lower(llvm::Function& function, const llvm::LoopInfo& loops, llvm::ScalarEvolution& scev);

}  // namespace slotbench::vliw
