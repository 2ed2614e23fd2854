// Finds and parses the files that describe machines and boards. Both throw a MachineError.
#pragma once

#include <toml++/toml.h>

#include <filesystem>
#include <string>

namespace slotbench::model {

// A bare word that is the name of a file in `shipped` means that one.
std::filesystem::path LocateToml(const std::string& name, const std::filesystem::path& beside,
                                 const std::filesystem::path& shipped);

// Also appends the file's text to `all_text`.
toml::table ParseToml(const std::filesystem::path& file, std::string& all_text);

}  // namespace slotbench::model
