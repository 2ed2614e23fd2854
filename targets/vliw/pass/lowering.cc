#include "targets/vliw/pass/lowering.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include "targets/vliw/pass/naming.h"
#include "targets/vliw/pass/operations.h"

namespace slotbench::vliw {
namespace {

class Lowerer {
 public:
  Lowerer(llvm::Function& function, const llvm::LoopInfo& loops, llvm::ScalarEvolution& scev)
      : function_(function), loops_(loops), scev_(scev) {}

  Lowering Run() {
    FindConstants();
    for (llvm::Loop* loop : loops_.getLoopsInPreorder()) FindCountedBranch(*loop);
    for (llvm::Instruction& instruction : llvm::instructions(function_)) FindStream(instruction);
    for (llvm::Instruction& instruction : llvm::instructions(function_)) {
      if (IsRoot(instruction)) Need(instruction);
    }
    Lowering lowering;
    for (llvm::BasicBlock& block : function_) lowering[&block] = StepsOf(block);
    return lowering;
  }

 private:
  // A compiler works these out, so they only take a register.
  void FindConstants() {
    for (llvm::BasicBlock* block : llvm::ReversePostOrderTraversal<llvm::Function*>(&function_)) {
      for (llvm::Instruction& instruction : *block) {
        const auto known = [&](const llvm::Value* operand) {
          return llvm::isa<llvm::Constant>(operand) || constants_.contains(operand);
        };
        if (OperationName(instruction) && !instruction.mayReadOrWriteMemory() &&
            llvm::all_of(instruction.operand_values(), known)) {
          constants_.insert(&instruction);
        }
      }
    }
  }

  void FindCountedBranch(llvm::Loop& loop) {
    llvm::BasicBlock* latch = loop.getLoopLatch();
    if (latch == nullptr || loop.getLoopPreheader() == nullptr || !loop.isLoopExiting(latch))
      return;
    auto* branch = llvm::dyn_cast<llvm::BranchInst>(latch->getTerminator());
    if (branch == nullptr ||
        llvm::isa<llvm::SCEVCouldNotCompute>(scev_.getExitCount(&loop, latch))) {
      return;
    }
    replaced_[branch] = branch->getCondition();
    overhead_[loop.getLoopPreheader()].push_back({"scalar.loop", branch, true});
  }

  // Accesses a constant distance apart share a stream: one register and its offsets.
  void FindStream(llvm::Instruction& instruction) {
    const std::optional<Access> access = AccessOf(instruction);
    llvm::Loop* loop = loops_.getLoopFor(instruction.getParent());
    if (!access || loop == nullptr || !loop->isLoopSimplifyForm()) return;
    const auto* address = llvm::dyn_cast<llvm::SCEVAddRecExpr>(scev_.getSCEV(access->address));
    if (address == nullptr || address->getLoop() != loop || !address->isAffine()) return;
    replaced_[&instruction] = access->address;
    const auto shares = [&](const llvm::SCEV* stream) {
      return llvm::isa<llvm::SCEVConstant>(scev_.getMinusSCEV(address, stream));
    };
    if (llvm::any_of(streams_[loop], shares)) return;
    streams_[loop].push_back(address);
    overhead_[loop->getLoopPreheader()].push_back({"scalar.address", &instruction, true});
    overhead_[loop->getLoopLatch()].push_back({"scalar.address", &instruction, true});
  }

  static bool IsRoot(const llvm::Instruction& instruction) {
    const auto* intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
    if (intrinsic != nullptr && intrinsic->isAssumeLikeIntrinsic()) return false;
    return instruction.isTerminator() || instruction.mayHaveSideEffects();
  }

  // Marks an instruction and all that it is computed from. Of a stream's address and a counted
  // loop's condition, only what comes from outside the loop is computed.
  void Need(llvm::Instruction& root) {
    using Visit = std::pair<llvm::Value*, const llvm::Loop*>;
    llvm::SmallVector<Visit> pending{{&root, nullptr}};
    while (!pending.empty()) {
      auto [value, skipped] = pending.pop_back_val();
      auto* instruction = llvm::dyn_cast<llvm::Instruction>(value);
      if (instruction == nullptr) continue;
      if (skipped != nullptr && !skipped->contains(instruction)) skipped = nullptr;
      if (!visited_.insert({instruction, skipped}).second) continue;
      for (llvm::Value* operand : instruction->operand_values()) {
        const bool is_replaced = skipped == nullptr && replaced_.lookup(instruction) == operand;
        pending.emplace_back(operand,
                             is_replaced ? loops_.getLoopFor(instruction->getParent()) : skipped);
      }
    }
  }

  std::vector<Step> StepsOf(llvm::BasicBlock& block) {
    std::vector<Step> steps;
    for (llvm::Instruction& instruction : block) {
      if (instruction.isTerminator()) llvm::append_range(steps, overhead_[&block]);
      const bool counted_branch = instruction.isTerminator() && replaced_.contains(&instruction);
      if (counted_branch || constants_.contains(&instruction)) continue;
      if (!visited_.contains({&instruction, nullptr})) continue;
      std::string name = NameOf(instruction);
      if (!name.empty())
        steps.push_back({std::move(name), &instruction, false, replaced_.lookup(&instruction)});
    }
    return steps;
  }

  llvm::Function& function_;
  const llvm::LoopInfo& loops_;
  llvm::ScalarEvolution& scev_;
  llvm::DenseSet<const llvm::Value*> constants_;
  // The operand of an instruction that the machine's loop hardware provides.
  llvm::DenseMap<const llvm::Instruction*, const llvm::Value*> replaced_;
  llvm::DenseMap<const llvm::Loop*, llvm::SmallVector<const llvm::SCEV*>> streams_;
  llvm::DenseMap<const llvm::BasicBlock*, std::vector<Step>> overhead_;
  // With a null loop, the instruction is needed.
  llvm::DenseSet<std::pair<const llvm::Instruction*, const llvm::Loop*>> visited_;
};

}  // namespace

std::optional<Access> AccessOf(llvm::Instruction& instruction) {
  if (OperationName(instruction)) {
    if (!instruction.mayReadOrWriteMemory()) return {};
    const auto* bytes = llvm::dyn_cast<llvm::ConstantInt>(instruction.getOperand(2));
    return Access{instruction.getOperand(1), bytes != nullptr ? bytes->getZExtValue() : 0,
                  instruction.mayWriteToMemory()};
  }
  if (!llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction)) return {};
  llvm::Type* type = llvm::getLoadStoreType(&instruction);
  return Access{llvm::getLoadStorePointerOperand(&instruction),
                instruction.getDataLayout().getTypeStoreSize(type),
                llvm::isa<llvm::StoreInst>(instruction)};
}

Lowering Lower(llvm::Function& function, const llvm::LoopInfo& loops, llvm::ScalarEvolution& scev) {
  return Lowerer(function, loops, scev).Run();
}

}  // namespace slotbench::vliw
