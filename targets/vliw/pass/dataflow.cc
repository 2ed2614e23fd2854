#include "targets/vliw/pass/dataflow.h"

#include <llvm/IR/CFG.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

#include "targets/vliw/pass/naming.h"
#include "targets/vliw/pass/operations.h"

namespace slotbench::vliw {

Dataflow::Dataflow(llvm::Function& function, const Lowering& lowering) {
  for (const auto& [block, steps] : lowering) {
    for (const Step& step : steps) {
      if (!step.overhead) charged_.insert(step.source);
    }
  }
  // A constant can be made again wherever it is wanted, so it is not live in between.
  for (const llvm::Instruction& instruction : llvm::instructions(function)) {
    const bool computed = charged_.contains(&instruction) || llvm::isa<llvm::PHINode>(instruction);
    if (computed && VectorRegisters(*instruction.getType()) > 0) MarkLive(instruction);
  }
}

void Dataflow::MarkLive(const llvm::Instruction& vector) {
  llvm::SmallVector<const llvm::BasicBlock*> pending;
  for (const llvm::Use& use : vector.uses()) {
    const auto* phi = llvm::dyn_cast<llvm::PHINode>(use.getUser());
    pending.push_back(phi != nullptr ? phi->getIncomingBlock(use)
                                     : llvm::cast<llvm::Instruction>(use.getUser())->getParent());
  }
  while (!pending.empty()) {
    const llvm::BasicBlock* block = pending.pop_back_val();
    if (block == vector.getParent() || !live_in_[block].insert(&vector).second) continue;
    llvm::append_range(pending, llvm::predecessors(block));
  }
}

int Dataflow::IdOf(const llvm::Value& value) {
  const int id = ids_.try_emplace(&value, ids_.size()).first->second;
  if (VectorRegisters(*value.getType()) > 0) vectors_.insert({&value, id});
  return id;
}

// A free instruction passes on what it is made from.
void Dataflow::AddSources(const llvm::Value& value, const llvm::BasicBlock& block,
                          std::vector<int>& ids) {
  const auto* instruction = llvm::dyn_cast<llvm::Instruction>(&value);
  const bool local = instruction != nullptr && instruction->getParent() == &block;
  if (local && !charged_.contains(&value) && !llvm::isa<llvm::PHINode>(value) &&
      !OperationName(value)) {
    for (const llvm::Value* operand : instruction->operand_values())
      AddSources(*operand, block, ids);
  } else if (local || VectorRegisters(*value.getType()) > 0) {
    const int id = IdOf(value);
    if (!llvm::is_contained(ids, id)) ids.push_back(id);
  }
}

void Dataflow::DescribeStep(const Step& step, JsonObject& json) {
  if (step.overhead) return;
  std::vector<int> reads;
  for (const llvm::Value* operand : step.source->operand_values()) {
    if (operand != step.stream) AddSources(*operand, *step.source->getParent(), reads);
  }
  json.Set("reads", reads);
  if (!step.source->getType()->isVoidTy()) json.Set("writes", std::vector{IdOf(*step.source)});
}

void Dataflow::DescribeBlock(llvm::BasicBlock& block, JsonObject& json) {
  std::vector<std::vector<int>> carried;
  for (const llvm::PHINode& phi : block.phis()) {
    if (phi.getBasicBlockIndex(&block) < 0) continue;
    std::vector<int> sources;
    AddSources(*phi.getIncomingValueForBlock(&block), block, sources);
    if (!sources.empty()) carried.push_back({IdOf(phi), sources[0]});
  }
  int bystanders = 0;
  for (const llvm::Value* live : live_in_.lookup(&block)) {
    if (!vectors_.contains(live)) bystanders += VectorRegisters(*live->getType());
  }
  std::vector<std::vector<int>> vectors;
  for (const auto& [value, id] : vectors_.takeVector()) {
    vectors.push_back({id, VectorRegisters(*value->getType())});
  }
  json.Set("carried", carried).Set("vectors", vectors).Set("bystanders", bystanders);
}

}  // namespace slotbench::vliw
