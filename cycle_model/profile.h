// A profile describes one execution, independent of any machine. The targets write it as JSON whose
// keys are the names of these fields.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace slotbench::model {

// A machine register, or a result in a compiler's intermediate code. A read sees the latest write
// before it, in this iteration or else in the one before.
using ValueId = int;

// An access, `distance` iterations back, that another must follow.
struct MemoryOrder {
  int instruction = 0;
  int distance = 0;
};

inline constexpr int kAlignmentClasses = 8;

struct Instruction {
  std::string operation;  // What a machine file looks the cost up by.
  std::string line;       // file:line, for intermediate code.
  uint64_t address = 0;   // Within the program, for machine code.
  bool joined = false;    // It is the memory operand of a neighbour, not an instruction of its own.
  std::vector<ValueId> reads;
  std::vector<ValueId> writes;
  std::vector<MemoryOrder> after;
  // For a vector access, entry k counts the executions whose address had k trailing zero bits; the
  // last entry, at least that many.
  std::vector<uint64_t> alignments;
};

// Instructions that always run together. A block that follows itself is a loop.
struct Block {
  std::string function;
  std::string line;      // Of its last branch.
  uint64_t count = 0;    // Executions.
  uint64_t entries = 0;  // Those that did not follow the block itself.
  std::vector<Instruction> instructions;

  // For intermediate code. Between iterations each `first` takes the value of its `second`.
  std::vector<std::pair<ValueId, ValueId>> carried;
  std::vector<std::pair<ValueId, int>> vectors;  // The registers that each vector value takes.
  int bystanders = 0;  // Vector registers that are live across the block and unused in it.

  // For machine code: how often each other block, by its index, came just before.
  std::vector<std::pair<int, uint64_t>> predecessors;

  bool is_loop() const { return entries < count; }
};

inline constexpr int kLineBytes = 64;

// The lines that move if a store which drops the least recently used holds at most `kilobytes`.
struct Reuse {
  int64_t kilobytes = 0;
  uint64_t reads = 0;
  uint64_t rereads = 0;  // Those of the reads that fetch what the kernel itself wrote.
  uint64_t write_backs = 0;
};

struct Profile {
  std::vector<Block> blocks;
  bool machine_code = false;  // Its order and registers are settled.
  std::vector<Reuse> reuse;
};

// An instruction's line is the innermost one that is not in such a file.
constexpr bool IsLibraryFile(std::string_view file) {
  const auto has = [&](std::string_view part) { return file.find(part) != std::string_view::npos; };
  return has("/hwy/") || has("/vliw/highway/") || has("/include/c++/") || has("/lib/clang/");
}

}  // namespace slotbench::model
