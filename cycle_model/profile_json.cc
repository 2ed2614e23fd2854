#include "cycle_model/profile_json.h"

#include <nlohmann/json.hpp>

namespace slotbench::model {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Instruction, operation, line, alignments)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Block, function, count, instructions)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Profile, blocks)

Profile ProfileFromJson(const nlohmann::json& json) {
  auto profile = json.get<Profile>();
  std::erase_if(profile.blocks, [](const Block& block) { return block.count == 0; });
  return profile;
}

}  // namespace slotbench::model
