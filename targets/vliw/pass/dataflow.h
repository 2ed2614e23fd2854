// What the steps of a block read and write, for the scheduler.
#pragma once

#include <llvm/ADT/DenseSet.h>

#include "targets/message.h"
#include "targets/vliw/pass/lowering.h"

namespace slotbench::vliw {

class Dataflow {
 public:
  Dataflow(llvm::Function& function, const Lowering& lowering);

  // Add the fields of cycle_model/profile.h that concern values.
  void DescribeStep(const Step& step, JsonObject& json);
  void DescribeBlock(llvm::BasicBlock& block, JsonObject& json);

 private:
  int IdOf(const llvm::Value& value);
  void AddSources(const llvm::Value& value, const llvm::BasicBlock& block, std::vector<int>& ids);
  void MarkLive(const llvm::Instruction& vector);

  llvm::DenseSet<const llvm::Value*> charged_;
  llvm::DenseMap<const llvm::Value*, int> ids_;
  llvm::MapVector<const llvm::Value*, int> vectors_;  // Of the block being described.
  llvm::DenseMap<const llvm::BasicBlock*, llvm::DenseSet<const llvm::Value*>> live_in_;
};

}  // namespace slotbench::vliw
