#include "cycle_model/scheduler.h"

#include <fmt/core.h>

#include <algorithm>

#include "cycle_model/placement.h"
#include "cycle_model/spill.h"
#include "cycle_model/stream.h"

namespace slotbench::model {
namespace {

// The stream's pattern, spread over a longer period.
Guide Stretch(const Stream& stream, int interval) {
  Guide guide = stream.cycles;
  for (int& cycle : guide)
    cycle = static_cast<int>(cycle * std::max(1.0, interval / std::max(stream.period, 1.0)));
  return guide;
}

class Search {
 public:
  Search(const Block& block, int registers) : block_(block), registers_(registers) {}

  void TryAlone(const Graph& graph) {
    Offer(PlaceAlone(graph, {}));
    for (const bool rationed : {true, false}) {
      Offer(PlaceAlone(graph, RunStream(graph, registers_, 1, rationed).cycles));
    }
    Offer(PlaceInOrder(graph));
  }

  // The first interval that fits is kept.
  void TryOverlapped(const Graph& graph) {
    // Streams that keep some registers back leave room for the placement to stray from them.
    constexpr int kIterations = 8;
    std::vector<Stream> streams(1);
    for (const int sixteenths : {16, 15, 14, 13, 12}) {
      for (const bool rationed : {true, false}) {
        streams.push_back(RunStream(graph, registers_ * sixteenths / 16, kIterations, rationed));
      }
    }
    const int least = std::max({ResourceBound(graph), RecurrenceBound(graph), 1});
    for (int interval = least; best_ && interval < best_->interval;
         interval += 1 + (interval - least) / 8) {
      bool fits = false;
      for (const Stream& stream : streams) {
        if (stream.period >= interval + 1) continue;
        if (auto schedule = PlaceOverlapped(graph, Stretch(stream, interval), interval)) {
          fits = Offer(std::move(*schedule)) || fits;
        }
      }
      if (fits) return;
    }
  }

  bool short_of_registers() const { return short_of_registers_; }
  std::optional<Schedule>& best() { return best_; }

 private:
  bool Offer(Schedule schedule) {
    if (schedule.registers > registers_) {
      short_of_registers_ = true;
      return false;
    }
    if (!best_ || schedule.Cycles(block_) < best_->Cycles(block_)) best_ = std::move(schedule);
    return true;
  }

  const Block& block_;
  int registers_;
  bool short_of_registers_ = false;
  std::optional<Schedule> best_;
};

}  // namespace

Schedule ScheduleBlock(const Block& block, const Graph& graph, const Machine& machine,
                       Policy policy) {
  Search search(block, machine.registers);
  // Spilling more than it must leaves registers for instructions to overlap in.
  size_t tried_nodes = ~size_t{0};
  for (const int eighths : {8, 7, 6, 5}) {
    const Graph spilled = Spill(graph, machine.registers * eighths / 8, machine);
    if (spilled.nodes.size() == tried_nodes) continue;
    tried_nodes = spilled.nodes.size();
    search.TryAlone(spilled);
    if (policy == Policy::kPipelined && block.is_loop()) search.TryOverlapped(spilled);
    if (!search.short_of_registers()) break;
  }
  if (!search.best()) {
    throw MachineError(fmt::format("machine {} has too few registers", machine.name));
  }
  return std::move(*search.best());
}

}  // namespace slotbench::model
