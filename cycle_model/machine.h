// A processor as the model sees it: what can be busy, and what each operation keeps busy.
#pragma once

#include <array>
#include <cstdint>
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
  std::vector<std::string> operations;  // Patterns, in which * stands for any text.
  // If not empty, the operation is this chain of others, and has no cost of its own.
  std::vector<std::string> expands_to;
  OpClass op_class = OpClass::kScalar;
  std::vector<Use> uses;
  int repeat = 1;  // The instruction issues this many times in a row.
  int latency = 1;
};

struct Machine {
  std::string name;
  std::string hash;  // Of the text that it was read from.
  std::vector<std::string> resources;
  ResourceSet vector_slots = 0;
  // A vector access at an address that is no multiple of this is "load.misaligned" or
  // "store.misaligned".
  int alignment = 1;
  std::vector<Cost> costs;  // The first that matches applies.

  // The instructions that an operation becomes, in the order of their chain.
  std::vector<const Cost*> Expand(const std::string& operation) const;

  std::string NameOf(ResourceSet set) const;
};

}  // namespace slotbench::model
