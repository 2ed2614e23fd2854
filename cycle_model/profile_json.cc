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

Profile ProfileFromJson(const nlohmann::json& json) {
  auto profile = json.get<Profile>();
  // Machine code lists only the blocks that ran, so its indices stay true.
  std::erase_if(profile.blocks, [](const Block& block) { return block.count == 0; });
  for (Block& block : profile.blocks) block.entries = std::min(block.entries, block.count);
  return profile;
}

}  // namespace slotbench::model
