#include "targets/vliw/pass/operations.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace slotbench::vliw {
namespace {

constexpr llvm::StringLiteral kMangledInstruction = "_ZN9slotbench4vliw11InstructionI";
constexpr llvm::StringLiteral kHidden = "slotbench.hidden.";

// Whatever a body called would otherwise be profiled as the kernel's own work.
void InlineAllCalls(llvm::Function& body) {
  llvm::SmallVector<llvm::CallBase*> calls;
  for (llvm::Instruction& instruction : llvm::instructions(body)) {
    if (auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction)) calls.push_back(call);
  }
  while (!calls.empty()) {
    llvm::InlineFunctionInfo inlined;
    if (llvm::InlineFunction(*calls.pop_back_val(), inlined).isSuccess()) {
      calls.append(inlined.InlinedCallSites);
    }
  }
}

llvm::Function* DeclareLike(llvm::Function& body) {
  auto* hidden = llvm::Function::Create(body.getFunctionType(), llvm::Function::ExternalLinkage,
                                        kHidden + body.getName(), body.getParent());
  hidden->setDoesNotThrow();
  hidden->setWillReturn();
  hidden->setNoSync();
  hidden->setDoesNotFreeMemory();
  hidden->addParamAttr(0, llvm::Attribute::ReadNone);
  if (body.arg_size() > 1 && body.getArg(1)->getType()->isPointerTy()) {
    const bool stores = body.getReturnType()->isVoidTy();
    hidden->addParamAttr(1, llvm::Attribute::NoCapture);
    hidden->setMemoryEffects(
        llvm::MemoryEffects::argMemOnly(stores ? llvm::ModRefInfo::Mod : llvm::ModRefInfo::Ref));
  } else {
    hidden->setDoesNotAccessMemory();
    hidden->setSpeculatable();
  }
  return hidden;
}

}  // namespace

bool IsOperationBody(const llvm::Function& function) {
  return function.getName().starts_with(kMangledInstruction);
}

void HideOperations(llvm::Module& module) {
  llvm::SmallVector<llvm::GlobalValue*> bodies;
  for (llvm::Function& function : module) {
    if (IsOperationBody(function)) bodies.push_back(&function);
  }
  for (llvm::GlobalValue* value : bodies) {
    auto& body = llvm::cast<llvm::Function>(*value);
    InlineAllCalls(body);
    body.replaceAllUsesWith(DeclareLike(body));
  }
  llvm::appendToCompilerUsed(module, bodies);
}

void RevealOperations(llvm::Module& module) {
  for (llvm::Function& hidden : llvm::make_early_inc_range(module)) {
    llvm::StringRef name = hidden.getName();
    if (!name.consume_front(kHidden)) continue;
    hidden.replaceAllUsesWith(module.getFunction(name));
    hidden.eraseFromParent();
  }
  llvm::removeFromUsedLists(module, [](llvm::Constant* used) {
    return used->getName().starts_with(kMangledInstruction);
  });
}

std::optional<llvm::StringRef> OperationName(const llvm::Value& value) {
  const auto* call = llvm::dyn_cast<llvm::CallBase>(&value);
  if (call == nullptr || !call->getCalledOperand()->getName().starts_with(kHidden)) return {};
  llvm::StringRef name = "an operation whose name is not constant";
  llvm::getConstantStringInfo(call->getArgOperand(0), name);
  return name;
}

}  // namespace slotbench::vliw
