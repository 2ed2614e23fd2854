#include "harness/cli/source_lines.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "harness/cli/process.h"

namespace slotbench::cli {

void AddSourceLines(const std::string& program, model::Profile& profile) {
  std::string addresses;
  std::vector<std::pair<model::Block*, model::Instruction*>> asked;
  for (model::Block& block : profile.blocks) {
    for (model::Instruction& instruction : block.instructions) {
      addresses += fmt::format("{:#x}\n", instruction.address);
      asked.emplace_back(&block, &instruction);
    }
  }
  size_t answered = 0;
  const auto on_answer = [&](std::string_view line) {
    const auto [block, instruction] = asked.at(answered++);
    // The frames go from the innermost inlined function outward.
    for (const auto& frame : nlohmann::json::parse(line).value("Symbol", nlohmann::json::array())) {
      const std::string file = frame.at("FileName");
      const std::string function = frame.at("FunctionName");
      if (!function.empty()) block->function = function;
      if (!instruction->line.empty() || frame.at("Line") == 0 || model::IsLibraryFile(file))
        continue;
      block->line = instruction->line = fmt::format("{}:{}", file, frame["Line"].get<int>());
    }
    return true;
  };
  constexpr double kPatienceSeconds = 60;
  RunProcess({"llvm-symbolizer-19", "--output-style=JSON", "--no-debuginfod", "--obj=" + program},
             addresses, kPatienceSeconds, on_answer);
}

}  // namespace slotbench::cli
