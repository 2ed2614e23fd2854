#pragma once

#include <nlohmann/json_fwd.hpp>

#include "cycle_model/profile.h"

namespace slotbench::model {

// Blocks that never ran are left out. A number that the model could not use is a
// std::invalid_argument.
Profile ProfileFromJson(const nlohmann::json& json);

}  // namespace slotbench::model
