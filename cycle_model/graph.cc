#include "cycle_model/graph.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <ranges>

#include "cycle_model/bounds.h"

namespace slotbench::model {
namespace {

class GraphBuilder {
 public:
  GraphBuilder(const Block& block, const Machine& machine)
      : block_(block),
        carried_(block.carried.begin(), block.carried.end()),
        vectors_(block.vectors.begin(), block.vectors.end()) {
    for (const Instruction& instruction : block.instructions) AddNodes(instruction, machine);
  }

  Graph Connect() && {
    std::map<ValueId, int> written;
    for (size_t i = 0; i < block_.instructions.size(); ++i) {
      const Instruction& instruction = block_.instructions[i];
      Node& first = graph_.nodes[first_node_[i]];
      for (const ValueId value : instruction.reads) AddInput(value, written, first);
      for (const auto& [earlier, distance] : instruction.after) {
        if (distance == 0 || block_.is_loop())
          first.after.push_back({last_node_[earlier], distance});
      }
      for (const ValueId value : instruction.writes) written[value] = last_node_[i];
    }
    return std::move(graph_);
  }

 private:
  int RegistersOf(ValueId value) const {
    const auto found = vectors_.find(value);
    return found == vectors_.end() ? 0 : found->second;
  }

  void AddNodes(const Instruction& instruction, const Machine& machine) {
    const std::string operation = FormsOf(instruction, block_.count, machine).usual;
    first_node_.push_back(static_cast<int>(graph_.nodes.size()));
    for (const Cost* cost : machine.Expand(operation)) {
      const int index = static_cast<int>(graph_.nodes.size());
      Node& node = graph_.nodes.emplace_back();
      node.operation = operation;
      node.cost = cost;
      node.instruction = static_cast<int>(last_node_.size());
      node.has_result = true;
      node.registers = vectors_.empty() || cost->op_class == OpClass::kScalar ? 0 : 1;
      if (index > first_node_.back()) node.inputs.push_back({index - 1, 0});
    }
    last_node_.push_back(static_cast<int>(graph_.nodes.size()) - 1);
    Node& last = graph_.nodes.back();
    last.has_result = !instruction.writes.empty();
    last.registers = last.has_result ? RegistersOf(instruction.writes[0]) : 0;
    for (const ValueId value : instruction.writes) last_writer_[value] = last_node_.back();
  }

  // The node whose result `value` holds at the start of an iteration.
  std::optional<Link> FromEarlierIteration(ValueId value) const {
    if (!block_.is_loop()) return std::nullopt;
    for (int distance = 1; distance <= std::ssize(carried_) + 1; ++distance) {
      const auto source = carried_.find(value);
      if (source != carried_.end()) value = source->second;
      if (last_writer_.contains(value)) return Link{last_writer_.at(value), distance};
      if (source == carried_.end()) break;
    }
    return std::nullopt;
  }

  void AddInput(ValueId value, const std::map<ValueId, int>& written, Node& node) {
    if (written.contains(value)) {
      node.inputs.push_back({written.at(value), 0});
    } else if (const std::optional<Link> link = FromEarlierIteration(value)) {
      node.inputs.push_back(*link);
    } else if (RegistersOf(value) > 0) {
      const auto [entry, added] = invariants_.emplace(value, graph_.invariants.size());
      if (added) graph_.invariants.push_back(RegistersOf(value));
      node.invariants.push_back(entry->second);
    }
  }

  const Block& block_;
  std::map<ValueId, ValueId> carried_;
  std::map<ValueId, int> vectors_;
  std::map<ValueId, int> last_writer_;
  std::map<ValueId, int> invariants_;
  std::vector<int> first_node_;  // Of each instruction.
  std::vector<int> last_node_;
  Graph graph_;
};

}  // namespace

bool Graph::ReadsVector(int node) const {
  return std::ranges::any_of(nodes[node].inputs,
                             [&](const Link& input) { return nodes[input.node].registers > 0; });
}

Forms FormsOf(const Instruction& instruction, uint64_t count, const Machine& machine) {
  uint64_t misaligned = 0;
  for (size_t zeros = 0; zeros < instruction.alignments.size(); ++zeros) {
    if (1 << zeros < machine.alignment) misaligned += instruction.alignments[zeros];
  }
  const std::string slow = instruction.operation + ".misaligned";
  if (2 * misaligned > count) return {slow, instruction.operation, count - misaligned};
  return {instruction.operation, slow, misaligned};
}

Graph BuildGraph(const Block& block, const Machine& machine) {
  return GraphBuilder(block, machine).Connect();
}

std::vector<const Cost*> CostsOf(const Graph& graph, int iterations) {
  std::vector<const Cost*> costs(graph.nodes.size() * iterations);
  for (size_t i = 0; i < costs.size(); ++i) costs[i] = graph.nodes[i % graph.nodes.size()].cost;
  return costs;
}

std::vector<Edge> EdgesOf(const Graph& graph) {
  std::vector<Edge> edges;
  for (int to = 0; to < std::ssize(graph.nodes); ++to) {
    for (const auto& [from, distance] : graph.nodes[to].inputs) {
      edges.push_back({from, to, graph.nodes[from].cost->Delay(), distance});
    }
    for (const auto& [from, distance] : graph.nodes[to].after)
      edges.push_back({from, to, 1, distance});
  }
  return edges;
}

std::vector<int64_t> Heights(size_t nodes, const std::vector<Edge>& edges, int interval) {
  // Going backwards settles every chain within an iteration in one sweep, so the sweeps needed are
  // one for each node that a carried edge can lead to.
  std::vector<bool> reached(nodes);
  for (const Edge& edge : edges) reached[edge.to] = reached[edge.to] || edge.distance > 0;
  std::vector<int64_t> heights(nodes);
  for (auto sweeps = std::count(reached.begin(), reached.end(), true) + 2; sweeps > 0; --sweeps) {
    bool changed = false;
    for (const Edge& edge : std::views::reverse(edges)) {
      const int64_t height = heights[edge.to] + edge.delay - int64_t{interval} * edge.distance;
      changed = changed || height > heights[edge.from];
      heights[edge.from] = std::max(heights[edge.from], height);
    }
    if (!changed) return heights;
  }
  return {};
}

int ResourceBound(const Graph& graph) {
  Demand demand;
  for (const Node& node : graph.nodes) demand.Add(*node.cost, 1);
  return static_cast<int>(std::ceil(demand.Tightest().cycles));
}

int RecurrenceBound(const Graph& graph) {
  const std::vector<Edge> edges = EdgesOf(graph);
  int enough = 0;
  for (const Node& node : graph.nodes) enough += std::max(node.cost->Delay(), 1);
  int least = 0;
  while (least < enough) {
    const int middle = (least + enough) / 2;
    if (Heights(graph.nodes.size(), edges, middle).empty()) {
      least = middle + 1;
    } else {
      enough = middle;
    }
  }
  return least;
}

}  // namespace slotbench::model
