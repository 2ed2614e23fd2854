// A block's instructions on one machine, with what each must wait for.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cycle_model/machine.h"
#include "cycle_model/profile.h"

namespace slotbench::model {

// A node, `distance` iterations back.
struct Link {
  int node = 0;
  int distance = 0;

  bool operator==(const Link&) const = default;
};

// One machine instruction. Its inputs come before it, unless they are from an earlier iteration.
struct Node {
  enum class Kind : uint8_t { kWork, kSpill, kReload };

  std::string operation;
  const Cost* cost = nullptr;
  Kind kind = Kind::kWork;
  int instruction = -1;  // In the block, for work.
  bool has_result = false;
  int registers = 0;  // Vector registers that the result takes.
  std::vector<Link> inputs;
  std::vector<int> invariants;  // Indices into Graph::invariants.
  std::vector<Link> after;      // It must issue in a later cycle than these.
};

struct Graph {
  std::vector<Node> nodes;
  // The registers of each vector from outside the block; 0 once it has been moved to memory.
  std::vector<int> invariants;

  // Whether a node has a vector from another node among its inputs.
  bool ReadsVector(int node) const;
};

// The two forms that an instruction's executions take. A schedule has room for the usual one.
struct Forms {
  std::string usual;
  std::string rare;
  uint64_t rare_count = 0;
};
Forms FormsOf(const Instruction& instruction, uint64_t count, const Machine& machine);

// Throws a MachineError if an operation has no cost.
Graph BuildGraph(const Block& block, const Machine& machine);

// The cost of each node, over and over.
std::vector<const Cost*> CostsOf(const Graph& graph, int iterations = 1);

// The least whole interval that the resources allow.
int ResourceBound(const Graph& graph);

// The least interval that the chains carried from one iteration to the next allow.
int RecurrenceBound(const Graph& graph);

// `to` issues at least `delay` cycles after the `from` of `distance` iterations before.
struct Edge {
  int from;
  int to;
  int delay;
  int distance;
};
std::vector<Edge> EdgesOf(const Graph& graph);

// For each node, the longest chain that starts at it when iterations are `interval` apart. Empty if
// a recurrence needs a longer interval.
std::vector<int64_t> Heights(size_t nodes, const std::vector<Edge>& edges, int interval);

}  // namespace slotbench::model
