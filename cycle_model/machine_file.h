#pragma once

#include <filesystem>

#include "cycle_model/machine.h"

namespace slotbench::model {

// Reads the TOML of docs/machines.md. A MachineError names the line of any mistake.
Machine ReadMachine(const std::filesystem::path& file);

}  // namespace slotbench::model
