#include "cycle_model/placement.h"

#include <algorithm>
#include <limits>
#include <set>

#include "cycle_model/reservations.h"
#include "cycle_model/spill.h"

namespace slotbench::model {
namespace {

// With an interval of 0 it places one iteration, which never needs to undo anything.
class Placer {
 public:
  Placer(const Graph& graph, const Guide& guide, int interval, bool in_order = false)
      : graph_(graph),
        guide_(guide),
        in_order_(in_order),
        interval_(interval),
        edges_(EdgesOf(graph)),
        into_(graph.nodes.size()),
        out_of_(graph.nodes.size()),
        heights_(graph.nodes.size()),
        cycles_(graph.nodes.size(), kUnplaced),
        last_tried_(graph.nodes.size(), kUnplaced),
        table_(CostsOf(graph), interval) {
    std::vector<Edge> binding = edges_;
    if (interval == 0) std::erase_if(binding, [](const Edge& edge) { return edge.distance > 0; });
    for (const Edge& edge : binding) {
      into_[edge.to].push_back(edge);
      out_of_[edge.from].push_back(edge);
    }
    if (guide.empty() && !in_order) heights_ = Heights(graph.nodes.size(), binding, interval);
    std::ranges::transform(guide, heights_.begin(), std::negate());
    for (int node = 0; node < size(); ++node) waiting_.insert({-heights_[node], node});
  }

  std::optional<Schedule> Run() {
    constexpr int kTriesPerNode = 12;
    for (int tries = kTriesPerNode * size(); !waiting_.empty(); --tries) {
      const int node = waiting_.extract(waiting_.begin()).value().second;
      if (tries == 0 || !Place(node)) return std::nullopt;
    }
    if (interval_ > 0) SinkSources();
    return Finish();
  }

 private:
  static constexpr int kUnplaced = -1;

  int size() const { return static_cast<int>(graph_.nodes.size()); }

  int Earliest(int node) const {
    int earliest = guide_.empty() ? 0 : guide_[node];
    if (in_order_ && node > 0) earliest = cycles_[node - 1];
    for (const Edge& edge : into_[node]) {
      if (cycles_[edge.from] == kUnplaced) continue;
      earliest = std::max(earliest, cycles_[edge.from] + edge.delay - edge.distance * interval_);
    }
    return earliest;
  }

  void Evict(int node) {
    if (cycles_[node] == kUnplaced) return;
    table_.Remove(node);
    cycles_[node] = kUnplaced;
    waiting_.insert({-heights_[node], node});
  }

  // Takes the first cycle with room; failing that, takes another node's place.
  bool Place(int node) {
    const int earliest = Earliest(node);
    int cycle = earliest;
    while (!table_.TryPlace(node, cycle)) {
      if (++cycle != earliest + interval_) continue;
      cycle = std::max(earliest, last_tried_[node] + 1);
      if (!Displace(node, cycle)) return false;
      break;
    }
    cycles_[node] = last_tried_[node] = cycle;
    for (const Edge& edge : out_of_[node]) {
      if (cycles_[edge.to] < cycle + edge.delay - edge.distance * interval_) Evict(edge.to);
    }
    return true;
  }

  bool Displace(int node, int cycle) {
    return std::ranges::any_of(table_.Rivals(node, cycle), [&](int rival) {
      Evict(rival);
      return table_.TryPlace(node, cycle);
    });
  }

  // A node that reads no vector frees no register by going early, so it goes as late as it can.
  void SinkSources() {
    int first_read = std::numeric_limits<int>::max() - interval_;
    for (int node = 0; node < size(); ++node) {
      if (!graph_.nodes[node].inputs.empty()) first_read = std::min(first_read, cycles_[node]);
    }
    for (int node = size() - 1; node >= 0; --node) {
      if (graph_.ReadsVector(node)) continue;
      int latest = std::max(cycles_[node], std::min(first_read, std::ranges::max(cycles_)));
      const auto read = [](const Edge& edge) { return edge.distance == 0; };
      if (std::ranges::any_of(out_of_[node], read)) latest = std::numeric_limits<int>::max();
      for (const Edge& edge : out_of_[node]) {
        if (edge.to != node)
          latest = std::min(latest, cycles_[edge.to] + edge.distance * interval_ - edge.delay);
      }
      while (latest > cycles_[node] && !table_.TryMove(node, latest)) --latest;
      cycles_[node] = latest;
    }
  }

  Schedule Finish() const {
    Schedule schedule{.graph = graph_, .cycles = cycles_, .resources = {}, .interval = interval_};
    const int first = cycles_.empty() ? 0 : std::ranges::min(cycles_);
    int issued = 0;
    for (int node = 0; node < size(); ++node) {
      const int cycle = schedule.cycles[node] -= first;
      const Cost& cost = *graph_.nodes[node].cost;
      schedule.resources.push_back(table_.ResourcesOf(node));
      issued = std::max(issued, cycle + std::max(cost.Occupancy(), 1));
      if (graph_.nodes[node].has_result)
        schedule.length = std::max(schedule.length, cycle + cost.Delay());
    }
    if (interval_ == 0) schedule.interval = std::max(issued, CarriedInterval());
    schedule.length = std::max({schedule.length, issued, schedule.interval});
    for (const int live : Pressure(graph_, schedule.cycles, schedule.interval)) {
      schedule.registers = std::max(schedule.registers, live);
    }
    return schedule;
  }

  // How far apart iterations must be for what one leaves to be ready when the next wants it.
  int CarriedInterval() const {
    int interval = 0;
    for (const Edge& edge : edges_) {
      if (edge.distance == 0) continue;
      const int wait = cycles_[edge.from] + edge.delay - cycles_[edge.to];
      interval = std::max(interval, (wait + edge.distance - 1) / edge.distance);
    }
    return interval;
  }

  const Graph& graph_;
  const Guide& guide_;
  bool in_order_;
  int interval_;
  std::vector<Edge> edges_;
  std::vector<std::vector<Edge>> into_;
  std::vector<std::vector<Edge>> out_of_;
  std::vector<int64_t> heights_;
  std::vector<int> cycles_;
  std::vector<int> last_tried_;
  Reservations table_;
  std::set<std::pair<int64_t, int>> waiting_;  // The next to place comes first.
};

}  // namespace

Schedule PlaceAlone(const Graph& graph, const Guide& guide) {
  return Placer(graph, guide, 0).Run().value();
}

Schedule PlaceInOrder(const Graph& graph) { return Placer(graph, {}, 0, true).Run().value(); }

std::optional<Schedule> PlaceOverlapped(const Graph& graph, const Guide& guide, int interval) {
  // A node would otherwise collide with itself in the next iteration.
  const auto too_long = [&](const Node& node) { return node.cost->Occupancy() > interval; };
  if (std::ranges::any_of(graph.nodes, too_long)) return std::nullopt;
  return Placer(graph, guide, interval).Run();
}

}  // namespace slotbench::model
