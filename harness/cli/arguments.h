// What the commands share in declaring their options.
#pragma once

#include <CLI/CLI.hpp>
#include <string>

namespace slotbench::cli {

// An empty value is most often a shell variable that was not set.
inline const CLI::Validator kNotEmpty(
    [](const std::string& value) { return value.empty() ? "the value is empty" : ""; }, "");

template <typename T>
CLI::Option* AddOption(CLI::App& command, const std::string& name, const std::string& type,
                       T& value, const std::string& help) {
  return command.add_option(name, value, help)->type_name(type)->check(kNotEmpty);
}

}  // namespace slotbench::cli
