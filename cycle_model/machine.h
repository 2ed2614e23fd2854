// A processor as the model sees it: what can be busy, and what each operation keeps busy.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace slotbench::model {

// A mistake in a machine file, or an operation that it has no cost for.
class MachineError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

enum class OpClass : uint8_t { kMem, kShuffle, kAlu, kScalar };
inline constexpr std::array<std::string_view, 4> kOpClassNames{"mem", "shuffle", "alu", "scalar"};

// Bit i stands for Machine::resources[i].
using ResourceSet = uint32_t;
inline constexpr int kMaxResources = 32;

// Any one of a set of resources, for some cycles from the moment of issue.
struct Use {
  ResourceSet any_of = 0;
  int cycles = 1;
};

struct Cost {
  std::vector<std::string> operations;  // Patterns, as in a shell.
  // If not empty, the operation is this chain of others, and has no cost of its own.
  std::vector<std::string> expands_to;
  OpClass op_class = OpClass::kScalar;
  std::vector<Use> uses;
  int repeat = 1;  // It issues this many times in a row; 0 if another instruction does its work.
  int latency = 1;
  bool latency_assumed = false;
  bool issue_assumed = false;

  int Holds(const Use& use) const { return use.cycles * repeat; }

  // Cycles from its issue until it holds nothing, and until its result is ready.
  int Occupancy() const;
  int Delay() const;
};

// A store that drops the least recently used line.
struct MemoryLevel {
  std::string name;
  int kilobytes = 0;
  double miss_cycles = 0;      // The stall for each line that must be fetched.
  double bytes_per_cycle = 0;  // Of traffic that overlaps with computing; 0 for no limit.
  bool assumed = false;
};

struct Machine {
  std::string name;
  std::string hash;  // Of the text that it was read from, and of any that it extends.
  // What it runs: "vliw" and the bits of a vector, or any of "armv7", "aarch64" and "x86-avx2".
  std::vector<std::string> codes;
  bool out_of_order = false;  // Then only bounds are given.
  std::vector<std::string> resources;
  ResourceSet vector_slots = 0;
  int registers = 32;
  // A vector access at an address that is no multiple of this is "load.misaligned" or
  // "store.misaligned".
  int alignment = 1;
  std::vector<MemoryLevel> memory;
  std::vector<Cost> costs;  // The first that matches applies.
  std::optional<double> megahertz;
  std::optional<double> watts;

  // The instructions that an operation becomes, in the order of their chain.
  std::vector<const Cost*> Expand(const std::string& operation) const;

  bool Runs(const std::string& code) const;
  std::string NameOf(ResourceSet set) const;
};

bool Matches(const std::string& pattern, const std::string& operation);

// The machine with every assumed cost multiplied by `factor`, and rounded up to whole cycles.
Machine ScaleAssumed(Machine machine, double factor);

}  // namespace slotbench::model
