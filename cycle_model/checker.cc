#include "cycle_model/checker.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace slotbench::model {
namespace {

using Fault = std::optional<std::string>;

// With its spills taken out, the schedule must be the original work on the original values.
Fault CompareWork(const Graph& scheduled, const Graph& original) {
  std::vector<int> work;
  std::map<int, int> original_index;
  for (int node = 0; node < std::ssize(scheduled.nodes); ++node) {
    if (scheduled.nodes[node].kind != Node::Kind::kWork) continue;
    original_index[node] = static_cast<int>(work.size());
    work.push_back(node);
  }
  if (work.size() != original.nodes.size()) return "an instruction is missing or repeated";

  for (size_t i = 0; i < work.size(); ++i) {
    const Node& node = scheduled.nodes[work[i]];
    std::vector<Link> inputs;
    for (Link input : node.inputs) {
      const Node& source = scheduled.nodes[input.node];
      if (source.kind == Node::Kind::kReload) {
        if (source.after.empty()) continue;  // An invariant.
        const Link store = source.after[0];
        input = {scheduled.nodes[store.node].inputs.at(0).node, input.distance + store.distance};
      }
      inputs.push_back({original_index.at(input.node), input.distance});
    }
    std::vector<Link> after = node.after;
    for (Link& link : after) link.node = original_index.at(link.node);
    const Node& wanted = original.nodes[i];
    if (node.cost != wanted.cost || node.registers != wanted.registers || inputs != wanted.inputs ||
        after != wanted.after) {
      return fmt::format("{} has another cost or other operands", node.operation);
    }
  }
  return std::nullopt;
}

class Replay {
 public:
  Replay(const Schedule& schedule, const Machine& machine)
      : schedule_(schedule), nodes_(schedule.graph.nodes), machine_(machine) {
    // Enough for every stage, and every value carried between iterations, to be in flight at once.
    int reach = 0;
    for (const Node& node : nodes_) {
      for (const Link& link : node.inputs) reach = std::max(reach, link.distance);
      for (const Link& link : node.after) reach = std::max(reach, link.distance);
    }
    iterations_ = 2 * (schedule.length / std::max(schedule.interval, 1) + reach + 1);
  }

  Fault Run() {
    for (int iteration = 0; iteration < iterations_; ++iteration) {
      for (int node = 0; node < std::ssize(nodes_); ++node) {
        Fault fault = Wait(node, iteration);
        if (!fault) fault = Occupy(node, iteration);
        if (fault)
          return fmt::format("{} in cycle {} {}", nodes_[node].operation, Issue(node, iteration),
                             *fault);
      }
    }
    return CountRegisters();
  }

 private:
  int Issue(int node, int iteration) const {
    return schedule_.cycles[node] + iteration * schedule_.interval;
  }

  Fault Wait(int node, int iteration) {
    const int now = Issue(node, iteration);
    for (const auto& [source, distance] : nodes_[node].inputs) {
      if (distance > iteration) continue;
      if (now < Issue(source, iteration - distance) + nodes_[source].cost->Delay()) {
        return "reads a result that is not ready";
      }
      int& last = last_read_[{source, iteration - distance}];
      last = std::max(last, now);
    }
    for (const auto& [earlier, distance] : nodes_[node].after) {
      if (distance <= iteration && now <= Issue(earlier, iteration - distance)) {
        return "passes an access that it must follow";
      }
    }
    const int done = std::max(nodes_[node].cost->Occupancy(),
                              nodes_[node].has_result ? nodes_[node].cost->Delay() : 0);
    if (schedule_.cycles[node] < 0 || schedule_.cycles[node] + done > schedule_.length) {
      return "is outside the schedule's length";
    }
    return std::nullopt;
  }

  Fault Occupy(int node, int iteration) {
    const Cost& cost = *nodes_[node].cost;
    if (schedule_.resources[node].size() != cost.uses.size()) return "lacks a resource";
    for (size_t use = 0; use < cost.uses.size(); ++use) {
      const int resource = schedule_.resources[node][use];
      if (resource < 0 || (cost.uses[use].any_of >> resource & 1U) == 0) {
        return "is on a resource that cannot run it";
      }
      for (int held = 0; held < cost.uses[use].cycles * cost.repeat; ++held) {
        if (!busy_.insert({Issue(node, iteration) + held, resource}).second) {
          return fmt::format("finds {} busy", machine_.resources[resource]);
        }
      }
    }
    return std::nullopt;
  }

  Fault CountRegisters() const {
    std::map<int, int> change;
    for (const auto& [value, last] : last_read_) {
      change[Issue(value.first, value.second)] += nodes_[value.first].registers;
      change[last] -= nodes_[value.first].registers;
    }
    int live = 0;
    for (const int registers : schedule_.graph.invariants) live += registers;
    for (const auto& [cycle, registers] : change) {
      live += registers;
      if (live > machine_.registers) return fmt::format("cycle {} needs {} registers", cycle, live);
    }
    return std::nullopt;
  }

  const Schedule& schedule_;
  const std::vector<Node>& nodes_;
  const Machine& machine_;
  int iterations_;
  std::set<std::pair<int, int>> busy_;            // Cycle and resource.
  std::map<std::pair<int, int>, int> last_read_;  // By node and iteration.
};

}  // namespace

std::optional<std::string> FindFault(const Schedule& schedule, const Graph& original,
                                     const Machine& machine) {
  if (Fault fault = CompareWork(schedule.graph, original)) return fault;
  return Replay(schedule, machine).Run();
}

}  // namespace slotbench::model
