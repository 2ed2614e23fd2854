#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace slotbench::cli {

// Takes a line of output, and says whether it shows progress.
using LineReader = std::function<bool(std::string_view)>;

struct ProcessFailure {
  std::string reason;  // Such as "crashed (Segmentation fault)".
  std::optional<int> exit_status;
};

enum class AfterInput : uint8_t { kClose, kHoldOpen };

// Runs a program, with no shell, on `input`, and hands over each line that it prints. It is killed
// if `patience_seconds` pass without progress. Returns nothing if it exits with status 0.
std::optional<ProcessFailure> RunProcess(const std::vector<std::string>& command,
                                         std::string_view input, double patience_seconds,
                                         const LineReader& on_line,
                                         AfterInput after_input = AfterInput::kClose);

// `text` as one word of a POSIX shell.
std::string ShellWord(const std::string& text);

}  // namespace slotbench::cli
