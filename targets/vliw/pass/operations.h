// Keeps the operations of the model's Highway target opaque while the kernel is optimised.
#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/Module.h>

#include <optional>

namespace slotbench::vliw {

// Points every call of an operation at a declaration that says only what memory it touches.
void HideOperations(llvm::Module& module);

// Points the calls back at the bodies.
void RevealOperations(llvm::Module& module);

bool IsOperationBody(const llvm::Function& function);

// The operation's name, if `value` is a call of a hidden one. It is the call's first argument.
std::optional<llvm::StringRef> OperationName(const llvm::Value& value);

}  // namespace slotbench::vliw
