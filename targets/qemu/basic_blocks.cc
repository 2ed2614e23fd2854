#include "targets/qemu/basic_blocks.h"

namespace slotbench::qemu {
namespace {

// One address that ran.
struct Site {
  const MachineInstruction* instruction = nullptr;
  const std::string* function = nullptr;
  uint64_t count = 0;
  std::map<uint64_t, uint64_t> came_from;  // By address.
};

std::map<uint64_t, Site> SitesOf(const std::deque<TranslationBlock>& translations) {
  std::map<uint64_t, Site> sites;
  for (const TranslationBlock& block : translations) {
    if (block.count == 0) continue;
    const MachineInstruction* previous = nullptr;
    for (const MachineInstruction& instruction : block.instructions) {
      Site& site = sites[instruction.address];
      site.instruction = &instruction;
      site.function = &block.function;
      site.count += block.count;
      if (previous != nullptr) site.came_from[previous->address] += block.count;
      previous = &instruction;
    }
    for (const auto& [predecessor, count] : block.predecessors) {
      sites[block.instructions[0].address].came_from[predecessor->instructions.back().address] +=
          count;
    }
  }
  return sites;
}

bool AlwaysFollows(const Site& site, const Site& previous) {
  const MachineInstruction& before = *previous.instruction;
  return site.instruction->address == before.address + before.size &&
         site.count == previous.count &&
         site.came_from == std::map<uint64_t, uint64_t>{{before.address, site.count}};
}

}  // namespace

std::vector<BasicBlock> FindBasicBlocks(const std::deque<TranslationBlock>& translations) {
  const std::map<uint64_t, Site> sites = SitesOf(translations);
  std::vector<BasicBlock> blocks;
  std::map<uint64_t, size_t> block_at;
  const Site* previous = nullptr;
  for (const auto& [address, site] : sites) {
    if (previous == nullptr || !AlwaysFollows(site, *previous)) {
      blocks.push_back({*site.function, {}, site.count, {}});
    }
    blocks.back().instructions.push_back(site.instruction);
    block_at[address] = blocks.size() - 1;
    previous = &site;
  }
  for (BasicBlock& block : blocks) {
    for (const auto& [address, count] : sites.at(block.instructions[0]->address).came_from) {
      block.predecessors[block_at.at(address)] += count;
    }
  }
  return blocks;
}

}  // namespace slotbench::qemu
