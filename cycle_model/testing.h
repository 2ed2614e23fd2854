// What the model's tests share.
#pragma once

#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "cycle_model/machine_file.h"
#include "cycle_model/profile.h"

namespace slotbench::model::testing {

inline Machine Shipped(const std::string& name) { return ReadMachine(name, SLOTBENCH_MACHINES); }

// Writes a block whose every value is one vector.
class BlockWriter {
 public:
  BlockWriter(uint64_t count, uint64_t entries) {
    block_.count = count;
    block_.entries = entries;
  }

  ValueId NewValue() {
    block_.vectors.emplace_back(static_cast<int>(block_.vectors.size()), 1);
    return block_.vectors.back().first;
  }

  ValueId Add(const std::string& operation, std::vector<ValueId> reads = {}) {
    Instruction& instruction = block_.instructions.emplace_back();
    instruction.operation = operation;
    instruction.reads = std::move(reads);
    if (operation == "store" || operation.starts_with("scalar")) return -1;
    return instruction.writes.emplace_back(NewValue());
  }

  Instruction& last() { return block_.instructions.back(); }
  Block& block() { return block_; }
  Profile profile() const { return {.blocks = {block_}, .reuse = {}}; }

 private:
  Block block_;
};

}  // namespace slotbench::model::testing
