#include "cycle_model/profile_json.h"

#include <nlohmann/json.hpp>

namespace slotbench::model {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MemoryOrder, instruction, distance)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Instruction, operation, line, address, joined,
                                                reads, writes, after, alignments)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Block, function, line, count, entries, instructions,
                                                carried, vectors, bystanders, predecessors)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Reuse, kilobytes, reads, rereads, write_backs)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Profile, blocks, machine_code, reuse)

namespace {

void Require(bool holds, const char* what) {
  if (!holds) throw std::invalid_argument(std::string("a profile has ") + what);
}

// The model indexes, loops and allocates by these numbers.
void RequireSound(const Block& block, const Profile& profile) {
  constexpr int kMaxDistance = 64;
  constexpr int kMaxRegistersOfValue = 4;
  constexpr int kMaxBystanders = 1 << 20;
  for (int index = 0; index < std::ssize(block.instructions); ++index) {
    const Instruction& instruction = block.instructions[index];
    Require(instruction.alignments.size() <= kAlignmentClasses, "too many kinds of alignment");
    for (const auto& [other, distance] : instruction.after) {
      Require(distance >= 0 && distance <= kMaxDistance && other >= 0 &&
                  other < (distance == 0 ? index : std::ssize(block.instructions)),
              "an access that follows no earlier one");
    }
  }
  for (const auto& [value, registers] : block.vectors) {
    Require(registers >= 1 && registers <= kMaxRegistersOfValue, "a vector of no possible size");
  }
  Require(block.bystanders >= 0 && block.bystanders <= kMaxBystanders, "too many live vectors");
  for (const auto& [other, count] : block.predecessors) {
    Require(other >= 0 && other < std::ssize(profile.blocks), "a jump from no block");
  }
}

}  // namespace

Profile ProfileFromJson(const nlohmann::json& json) {
  auto profile = json.get<Profile>();
  // Machine code lists only the blocks that ran, so its indices stay true.
  std::erase_if(profile.blocks, [](const Block& block) { return block.count == 0; });
  for (Block& block : profile.blocks) {
    block.entries = std::min(block.entries, block.count);
    RequireSound(block, profile);
  }
  return profile;
}

}  // namespace slotbench::model
