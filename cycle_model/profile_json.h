#pragma once

#include <nlohmann/json_fwd.hpp>

#include "cycle_model/profile.h"

namespace slotbench::model {

// Blocks that never ran are left out.
Profile ProfileFromJson(const nlohmann::json& json);

}  // namespace slotbench::model
