// QEMU's translation blocks overlap, and also end at page boundaries. The profile has the program's
// own basic blocks instead, so that figures do not depend on where the linker put the code.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <vector>

namespace slotbench::qemu {

struct MachineInstruction {
  uint64_t address;
  size_t size;
  std::string text;
};

struct TranslationBlock {
  std::string function;
  std::vector<MachineInstruction> instructions;
  uint64_t count = 0;
  std::vector<std::pair<const TranslationBlock*, uint64_t>> predecessors;
};

struct BasicBlock {
  std::string function;
  std::vector<const MachineInstruction*> instructions;
  uint64_t count = 0;
  std::map<size_t, uint64_t> predecessors;  // By index; a loop is among its own.
};

// Those that ran, in the order of their addresses.
std::vector<BasicBlock> FindBasicBlocks(const std::deque<TranslationBlock>& translations);

}  // namespace slotbench::qemu
