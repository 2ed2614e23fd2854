// What the commands share in declaring their options.
#pragma once

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <cmath>
#include <map>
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

inline CLI::Validator FiniteNumber(bool positive) {
  return {[=](const std::string& text) {
            const double value = std::strtod(text.c_str(), nullptr);
            if (std::isfinite(value) && (value > 0 || !positive)) return std::string();
            return fmt::format("{} is not a number{}", text, positive ? " above 0" : "");
          },
          ""};
}

template <typename T, typename Choice>
CLI::Option* AddChoice(CLI::App& command, const std::string& name, T& value,
                       const std::map<std::string, Choice>& choices, const std::string& help) {
  const auto choose = [&value, choices](const std::string& key) { value = choices.at(key); };
  return command.add_option_function<std::string>(name, choose, help)
      ->type_name("NAME")
      ->check(CLI::IsMember(choices));
}

}  // namespace slotbench::cli
