#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace slotbench::cli {

// Runs a program, with no shell, on `input`, and hands over each line that it prints. It is killed
// if `patience_seconds` pass without a line for which `on_line` returns true. Returns nothing if it
// exits with status 0, and otherwise what became of it, such as "crashed (Segmentation fault)".
std::optional<std::string> RunProcess(const std::vector<std::string>& command,
                                      std::string_view input, double patience_seconds,
                                      const std::function<bool(std::string_view)>& on_line);

}  // namespace slotbench::cli
