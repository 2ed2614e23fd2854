#include "targets/qemu/recorder.h"

#include <map>
#include <utility>

namespace slotbench::qemu {
namespace {

std::vector<JsonObject> Instructions(const Recorder::Block& block, Recorder::Decoder decode,
                                     uint64_t bias) {
  std::vector<JsonObject> instructions;
  for (const auto& [address, text] : block.disassembly) {
    for (const model::Instruction& instruction : decode(text)) {
      instructions.push_back(JsonObject()
                                 .Set("operation", instruction.operation)
                                 .Set("address", address - bias)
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
  std::map<const Block*, uint64_t> indices;
  for (const Block& block : blocks_) {
    if (block.count > 0) indices.emplace(&block, indices.size());
  }
  std::vector<JsonObject> blocks;
  for (const Block& block : blocks_) {
    if (block.count == 0) continue;
    uint64_t entries = block.count;
    std::vector<std::vector<uint64_t>> predecessors;
    for (const auto& [predecessor, count] : block.predecessors) {
      if (predecessor == &block) {
        entries -= count;
      } else {
        predecessors.push_back({indices.at(predecessor), count});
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
