#include "cycle_model/spill.h"

#include <algorithm>
#include <numeric>

namespace slotbench::model {
namespace {

// Times are counted in nodes: node i of the iteration k ahead is at i + k * size.
class Spiller {
 public:
  Spiller(Graph graph, const Machine& machine) : graph_(std::move(graph)), machine_(machine) {}

  Graph Run(int limit) && {
    while (size() > 0) {
      std::vector<int> order(graph_.nodes.size());
      std::iota(order.begin(), order.end(), 0);
      const std::vector<int> pressure = Pressure(graph_, order, size());
      const auto worst = std::ranges::max_element(pressure);
      if (*worst <= limit || !Relieve(static_cast<int>(worst - pressure.begin()))) break;
    }
    return std::move(graph_);
  }

 private:
  // A stretch in which a value is live but unused, ending at the time of its next reader.
  struct Gap {
    double worth = 0;  // Its length for each instruction that closing it adds.
    int node = 0;
    int end = 0;
  };

  int size() const { return static_cast<int>(graph_.nodes.size()); }

  bool HasWorkBetween(int after, int before) const {
    for (int time = after + 1; time < before; ++time) {
      if (graph_.nodes[time % size()].kind == Node::Kind::kWork) return true;
    }
    return false;
  }

  std::vector<std::vector<int>> ReadTimes() const {
    std::vector<std::vector<int>> times(graph_.nodes.size());
    for (int reader = 0; reader < size(); ++reader) {
      for (const Link& input : graph_.nodes[reader].inputs) {
        times[input.node].push_back(reader + input.distance * size());
      }
    }
    for (std::vector<int>& reads : times) std::ranges::sort(reads);
    return times;
  }

  // The stores from which a node's value can be reloaded, if it is in memory already.
  std::optional<std::vector<Link>> Home(int node) const {
    if (graph_.nodes[node].kind == Node::Kind::kReload) return graph_.nodes[node].after;
    const Node& next = graph_.nodes[(node + 1) % size()];
    if (next.kind != Node::Kind::kSpill || next.inputs[0].node != node) return std::nullopt;
    return std::vector<Link>{{node + graph_.nodes[node].registers, 0}};
  }

  // The furthest next use goes first, as in Belady's rule.
  Gap BestGapAt(int point) const {
    Gap best;
    const std::vector<std::vector<int>> times = ReadTimes();
    for (int node = 0; node < size(); ++node) {
      if (graph_.nodes[node].registers == 0) continue;
      int start = node;
      for (const int end : times[node]) {
        const int time = start + (point - start % size() + size()) % size();
        const double worth = (end - start) / (Home(node) ? 1.0 : 2.0);
        const bool just_made = !HasWorkBetween(node, time + 1);
        if (time < end && worth > best.worth && !just_made && HasWorkBetween(time, end)) {
          best = {worth, node, end};
        }
        start = end;
      }
    }
    return best;
  }

  bool Relieve(int point) {
    const Gap gap = BestGapAt(point);
    std::vector<int> readers(graph_.invariants.size());
    for (const Node& node : graph_.nodes) {
      for (const int invariant : node.invariants) ++readers[invariant];
    }
    const auto rarest = std::ranges::min_element(readers, {}, [](int count) {
      return count == 0 ? std::numeric_limits<int>::max() : count;
    });
    if (rarest != readers.end() && *rarest > 0 && 1.0 * size() / *rarest > gap.worth) {
      ReloadAtEachUse(static_cast<int>(rarest - readers.begin()));
    } else if (gap.worth > 0) {
      Close(gap);
    } else {
      return false;
    }
    return true;
  }

  // Inserts one access for each register before `position`, and returns the index of the last.
  // The links in `model` are from before the insertion.
  int Insert(int position, Node model, int registers) {
    model.operation = model.kind == Node::Kind::kSpill ? "spill" : "reload";
    model.cost = machine_.Expand(model.kind == Node::Kind::kSpill ? "store" : "load").back();
    graph_.nodes.insert(graph_.nodes.begin() + position, registers, model);
    for (Node& node : graph_.nodes) {
      for (std::vector<Link>* links : {&node.inputs, &node.after}) {
        for (Link& link : *links) link.node += link.node >= position ? registers : 0;
      }
    }
    return position + registers - 1;
  }

  int InsertReload(int position, std::vector<Link> home, int registers) {
    Node reload;
    reload.kind = Node::Kind::kReload;
    reload.has_result = true;
    reload.after = std::move(home);
    const int last = Insert(position, reload, registers);
    graph_.nodes[last].registers = registers;
    return last;
  }

  void ReloadAtEachUse(int invariant) {
    for (int reader = 0; reader < size(); ++reader) {
      if (std::erase(graph_.nodes[reader].invariants, invariant) == 0) continue;
      const int reload = InsertReload(reader, {}, graph_.invariants[invariant]);
      reader = reload + 1;
      graph_.nodes[reader].inputs.push_back({reload, 0});
    }
    graph_.invariants[invariant] = 0;
  }

  void Close(const Gap& gap) {
    const int registers = graph_.nodes[gap.node].registers;
    const int distance = gap.end / size();
    int source = gap.node;
    int reader = gap.end % size();
    if (!Home(source)) {
      Node store;
      store.kind = Node::Kind::kSpill;
      store.inputs = {{source, 0}};
      Insert(source + 1, store, registers);
      if (reader > source) reader += registers;
    }
    std::vector<Link> home = *Home(source);
    for (Link& store : home) store.distance += distance;
    const int reload = InsertReload(reader, home, registers);
    if (source >= reader) source += registers;
    for (int node = 0; node < size(); ++node) {
      for (Link& input : graph_.nodes[node].inputs) {
        if (input.node == source && std::pair(input.distance, node) > std::pair(distance, reload)) {
          input = {reload, input.distance - distance};
        }
      }
    }
  }

  Graph graph_;
  const Machine& machine_;
};

}  // namespace

std::vector<int> Pressure(const Graph& graph, const std::vector<int>& cycles, int interval) {
  std::vector<int> last_read = cycles;
  for (size_t reader = 0; reader < graph.nodes.size(); ++reader) {
    for (const auto& [node, distance] : graph.nodes[reader].inputs) {
      last_read[node] = std::max(last_read[node], cycles[reader] + distance * interval);
    }
  }
  std::vector<int> pressure(interval,
                            std::reduce(graph.invariants.begin(), graph.invariants.end()));
  for (size_t node = 0; node < graph.nodes.size(); ++node) {
    if (graph.nodes[node].registers == 0) continue;
    for (int cycle = cycles[node]; cycle < last_read[node]; ++cycle) {
      pressure[cycle % interval] += graph.nodes[node].registers;
    }
  }
  return pressure;
}

Graph Spill(Graph graph, int limit, const Machine& machine) {
  return Spiller(std::move(graph), machine).Run(limit);
}

}  // namespace slotbench::model
