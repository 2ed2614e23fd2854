#include "targets/qemu/recorder.h"

#include <utility>

namespace slotbench::qemu {
namespace {

std::vector<JsonObject> Instructions(const BasicBlock& block, Recorder::Decoder decode,
                                     uint64_t bias) {
  std::vector<JsonObject> instructions;
  for (const MachineInstruction* code : block.instructions) {
    for (const model::Instruction& instruction : decode(code->text)) {
      instructions.push_back(JsonObject()
                                 .Set("operation", instruction.operation)
                                 .Set("address", code->address - bias)
                                 .Set("joined", instruction.joined)
                                 .Set("reads", instruction.reads)
                                 .Set("writes", instruction.writes));
    }
  }
  return instructions;
}

}  // namespace

void Recorder::Begin() {
  for (Block& block : blocks_) {
    block.count = 0;
    block.predecessors.clear();
  }
  reuse_ = {};
  previous_ = nullptr;
  recording_ = true;
}

void Recorder::Execute(Block& block) {
  if (!recording_) return;
  ++block.count;
  const Block* previous = std::exchange(previous_, &block);
  if (previous == nullptr) return;
  for (auto& [predecessor, count] : block.predecessors) {
    if (predecessor != previous) continue;
    ++count;
    return;
  }
  block.predecessors.emplace_back(previous, 1);
}

JsonObject Recorder::End(Decoder decode, uint64_t bias) {
  recording_ = false;
  std::vector<JsonObject> blocks;
  for (const BasicBlock& block : FindBasicBlocks(blocks_)) {
    uint64_t entries = block.count;
    std::vector<std::vector<uint64_t>> predecessors;
    for (const auto& [index, count] : block.predecessors) {
      if (index == blocks.size()) {
        entries -= count;
      } else {
        predecessors.push_back({index, count});
      }
    }
    blocks.push_back(JsonObject()
                         .Set("function", block.function)
                         .Set("count", block.count)
                         .Set("entries", entries)
                         .Set("predecessors", predecessors)
                         .Set("instructions", Instructions(block, decode, bias)));
  }
  return JsonObject()
      .Set("machine_code", true)
      .Set("blocks", blocks)
      .Set("reuse", reuse_.FinishAsJson());
}

}  // namespace slotbench::qemu
