#pragma once

#include <filesystem>

#include "cycle_model/machine.h"

namespace slotbench::model {

// Reads the TOML of docs/machines.md. `name` is a file, or the name of one in `shipped`. A
// MachineError names the line of any mistake.
Machine ReadMachine(const std::string& name, const std::filesystem::path& shipped);

}  // namespace slotbench::model
