#include "cycle_model/stream.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <unordered_map>

#include "cycle_model/reservations.h"

namespace slotbench::model {
namespace {

// Node i of iteration k has the index i + k * size. Negative indices are from before the loop.
class Streamer {
 public:
  Streamer(const Graph& graph, int registers, int iterations, bool rationed)
      : graph_(graph),
        size_(static_cast<int>(graph.nodes.size())),
        limit_(registers - std::reduce(graph.invariants.begin(), graph.invariants.end())),
        table_(CostsOf(graph, iterations), 0),
        lifetime_(graph.nodes.size()),
        first_reader_(graph.nodes.size(), -1) {
    std::vector<Edge> edges = EdgesOf(graph);
    std::erase_if(edges, [](const Edge& edge) { return edge.distance > 0; });
    reach_ = 2 * static_cast<int>(std::ranges::max(Heights(graph.nodes.size(), edges, 0))) + 2;
    for (int reader = 0; reader < size_; ++reader) {
      for (const auto& [node, distance] : graph.nodes[reader].inputs) {
        lifetime_[node] = std::max(lifetime_[node], reader + distance * size_ - node);
        if (distance == 0 && first_reader_[node] < 0) first_reader_[node] = reader;
      }
    }
    for (int node = 0; node < size_; ++node) {
      live_[0] += (node + lifetime_[node]) / size_ * graph.nodes[node].registers;
    }
    if (rationed) table_.Ration(iterations * ResourceBound(graph));
    for (int index = 0; index < iterations * size_; ++index) Place(index);
  }

  const std::vector<int>& cycles() const { return cycles_; }

 private:
  // From `cycle` on, for ever.
  void ChangeLive(int cycle, int registers) {
    if (cycle >= std::ssize(live_)) live_.resize(cycle + 1, live_.back());
    for (size_t i = cycle; i < live_.size(); ++i) live_[i] += registers;
  }

  bool IsPlaced(int index) const { return index >= 0 && index < std::ssize(cycles_); }

  // A load holds a register while it waits, so it aims to arrive with its reader's other operands.
  int TakeCycle(int index, int earliest) {
    const int node = index % size_;
    if (first_reader_[node] >= 0 && !graph_.ReadsVector(node)) {
      const int wanted = OperandsReady(graph_.nodes[first_reader_[node]], index - node);
      for (int cycle = wanted - graph_.nodes[node].cost->Delay(); cycle > earliest; --cycle) {
        if (table_.TryPlace(index, cycle)) return cycle;
      }
    }
    while (!table_.TryPlace(index, earliest)) ++earliest;
    return earliest;
  }

  int OperandsReady(const Node& node, int base) const {
    int ready = 0;
    for (const auto& [source, distance] : node.inputs) {
      const int index = base + source - distance * size_;
      if (IsPlaced(index))
        ready = std::max(ready, cycles_[index] + graph_.nodes[source].cost->Delay());
    }
    for (const auto& [earlier, distance] : node.after) {
      const int index = base + earlier - distance * size_;
      if (IsPlaced(index)) ready = std::max(ready, cycles_[index] + 1);
    }
    return ready;
  }

  void Place(int index) {
    const int base = index - index % size_;
    const Node& node = graph_.nodes[index - base];
    // The inputs that die here: the cycle of their latest other read, and their registers.
    std::map<int, std::pair<int, int>> dying;
    for (const auto& [source, distance] : node.inputs) {
      const int value = base + source - distance * size_;
      if (value + lifetime_[source] != index) continue;
      dying[value] = {last_read_[value], graph_.nodes[source].registers};
    }
    const int taken = lifetime_[index - base] > 0 ? node.registers : 0;
    const auto crowded = [&](int cycle) {
      int live = live_[cycle] + taken;
      for (const auto& [value, death] : dying) live -= cycle >= death.first ? death.second : 0;
      return taken > 0 && live > limit_;
    };

    const int ready = std::max(OperandsReady(node, base), horizon_ - reach_);
    int cycle = std::max(ready, static_cast<int>(live_.size()) - 1);
    while (cycle > ready && !crowded(cycle - 1)) --cycle;
    cycle = TakeCycle(index, cycle);
    horizon_ = std::max(horizon_, cycle);
    cycles_.push_back(cycle);

    ChangeLive(cycle, taken);
    for (const auto& [value, death] : dying)
      ChangeLive(std::max(cycle, death.first), -death.second);
    for (const auto& [source, distance] : node.inputs) {
      int& last = last_read_[base + source - distance * size_];
      last = std::max(last, cycle);
    }
  }

  const Graph& graph_;
  int size_;
  int limit_;
  Reservations table_;
  std::vector<int> lifetime_;  // In nodes, up to the last reader.
  std::vector<int> first_reader_;
  int horizon_ = 0;  // The latest cycle used.
  int reach_;        // How far before it a node may go; there is nothing to gain beyond that.
  std::vector<int> live_{0};  // Registers in each cycle; the last entry holds from then on.
  std::vector<int> cycles_;
  std::unordered_map<int, int> last_read_;
};

}  // namespace

Stream RunStream(const Graph& graph, int registers, int iterations, bool rationed) {
  if (graph.nodes.empty()) return {};
  const Streamer streamer(graph, registers, iterations, rationed);
  const auto size = std::ssize(graph.nodes);
  const auto end_of = [&](int iteration) {
    return *std::max_element(streamer.cycles().begin(),
                             streamer.cycles().begin() + (iteration + 1) * size);
  };
  Stream stream{{streamer.cycles().end() - size, streamer.cycles().end()}};
  const int first = std::ranges::min(stream.cycles);
  for (int& cycle : stream.cycles) cycle -= first;
  const int later = iterations / 2;
  if (later > 0)
    stream.period = 1.0 * (end_of(iterations - 1) - end_of(iterations - 1 - later)) / later;
  return stream;
}

}  // namespace slotbench::model
