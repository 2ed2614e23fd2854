#include "cycle_model/machine.h"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <cmath>

namespace slotbench::model {
namespace {

const Cost& Find(const Machine& machine, const std::string& operation) {
  for (const Cost& cost : machine.costs) {
    for (const std::string& pattern : cost.operations) {
      if (Matches(pattern, operation)) return cost;
    }
  }
  throw MachineError(fmt::format("machine {} has no cost for '{}'", machine.name, operation));
}

}  // namespace

bool Matches(const std::string& pattern, const std::string& operation) {
  return fnmatch(pattern.c_str(), operation.c_str(), 0) == 0;
}

int Cost::Occupancy() const {
  int cycles = 0;
  for (const Use& use : uses) cycles = std::max(cycles, Holds(use));
  return cycles;
}

int Cost::Delay() const { return repeat == 0 ? 0 : latency + Occupancy() / repeat * (repeat - 1); }

Machine ScaleAssumed(Machine machine, double factor) {
  const auto scale = [&](int& cycles) { cycles = static_cast<int>(std::ceil(cycles * factor)); };
  for (Cost& cost : machine.costs) {
    if (cost.latency_assumed) scale(cost.latency);
    if (!cost.issue_assumed) continue;
    if (cost.repeat > 1) {
      scale(cost.repeat);
    } else {
      for (Use& use : cost.uses) scale(use.cycles);
    }
  }
  for (MemoryLevel& level : machine.memory) {
    if (!level.assumed) continue;
    level.miss_cycles *= factor;
    level.bytes_per_cycle /= factor;
  }
  return machine;
}

std::vector<const Cost*> Machine::Expand(const std::string& operation) const {
  const Cost& cost = Find(*this, operation);
  if (cost.expands_to.empty()) return {&cost};
  std::vector<const Cost*> chain;
  for (const std::string& step : cost.expands_to) {
    chain.push_back(&Find(*this, step));
    if (!chain.back()->expands_to.empty()) {
      throw MachineError(fmt::format("in machine {}, '{}' expands to '{}', which itself expands",
                                     name, operation, step));
    }
  }
  return chain;
}

bool Machine::Runs(const std::string& code) const { return std::ranges::count(codes, code) != 0; }

std::string Machine::NameOf(ResourceSet set) const {
  std::string names;
  for (size_t i = 0; i < resources.size(); ++i) {
    if ((set >> i & 1U) != 0) names += (names.empty() ? "" : "+") + resources[i];
  }
  return names;
}

}  // namespace slotbench::model
