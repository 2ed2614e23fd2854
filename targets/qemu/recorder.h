#pragma once

#include <cstdint>
#include <deque>
#include <string_view>
#include <vector>

#include "cycle_model/profile.h"
#include "targets/message.h"
#include "targets/qemu/basic_blocks.h"
#include "targets/reuse.h"

namespace slotbench::qemu {

// Builds the profile of a region from the blocks that QEMU translates and runs.
class Recorder {
 public:
  using Block = TranslationBlock;
  using Decoder = std::vector<model::Instruction> (*)(std::string_view disassembly);

  // The block stays where it is.
  Block& AddBlock() { return blocks_.emplace_back(); }

  void Begin();
  void Execute(Block& block);
  bool recording() const { return recording_; }
  void Access(uint64_t address, uint64_t bytes, bool write) { reuse_.Touch(address, bytes, write); }

  // Addresses are given less `bias`, as they stand in the program's file.
  JsonObject End(Decoder decode, uint64_t bias);

 private:
  std::deque<Block> blocks_;
  bool recording_ = false;
  const Block* previous_ = nullptr;
  ReuseTracker reuse_;
};

}  // namespace slotbench::qemu
