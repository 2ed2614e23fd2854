// A profile describes one execution, independent of any machine. The targets write it as JSON whose
// keys are the names of these fields; see docs/architecture.md.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace slotbench::model {

struct Instruction {
  std::string operation;  // What a machine file looks the cost up by.
  std::string line;       // file:line
  // For a vector access, entry k counts the executions whose address had k trailing zero bits; the
  // last entry, at least that many.
  std::vector<uint64_t> alignments;
};

inline constexpr int kAlignmentClasses = 8;

// Instructions that always run together.
struct Block {
  std::string function;
  uint64_t count = 0;  // Executions.
  std::vector<Instruction> instructions;
};

struct Profile {
  std::vector<Block> blocks;
};

}  // namespace slotbench::model
