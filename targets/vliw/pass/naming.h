#pragma once

#include <llvm/IR/Instruction.h>

#include <string>

namespace slotbench::vliw {

// The vector registers that a value of this type takes: 0 for a scalar.
int VectorRegisters(const llvm::Type& type);

// The operation of a machine file that an instruction stands for, or nothing if it is free.
// What the model does not understand gets a name that no machine has a cost for.
std::string NameOf(const llvm::Instruction& instruction);

}  // namespace slotbench::vliw
