#include "harness/validation/mca.h"

#include <fmt/core.h>

#include <regex>
#include <stdexcept>

#include "harness/cli/process.h"

namespace slotbench::validation {
namespace {

// The first group of each line of output that matches.
std::vector<std::string> Capture(const std::vector<std::string>& command, const std::string& input,
                                 const std::regex& pattern) {
  std::vector<std::string> found;
  const auto failure = cli::RunProcess(command, input, 120, [&](std::string_view line) {
    std::cmatch match;
    if (std::regex_match(line.begin(), line.end(), match, pattern)) found.push_back(match[1]);
    return true;
  });
  if (failure) throw std::runtime_error(command[0] + ": " + failure->reason);
  return found;
}

}  // namespace

double SimulateWithMca(const std::string& program, const model::Block& loop) {
  constexpr int kIterations = 200;
  static const std::regex kInstruction(R"(\s*[0-9a-f]+:\s+(.*))");
  static const std::regex kBranchTarget("0x[0-9a-f]+ <.*>");
  std::string assembly = "again:\n";
  for (const std::string& instruction :
       Capture({"llvm-objdump-19", "--disassemble", "--no-show-raw-insn", program,
                fmt::format("--start-address={}", loop.instructions.front().address),
                fmt::format("--stop-address={}", loop.instructions.back().address + 4)},
               "", kInstruction)) {
    assembly += std::regex_replace(instruction, kBranchTarget, "again") + '\n';
  }
  const std::vector<std::string> cycles =
      Capture({"llvm-mca-19", "-mtriple=aarch64", "-mcpu=cortex-a53",
               fmt::format("-iterations={}", kIterations)},
              assembly, std::regex(R"(Total Cycles:\s+(\d+))"));
  return std::stod(cycles.at(0)) / kIterations;
}

}  // namespace slotbench::validation
