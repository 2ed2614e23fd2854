#include "cycle_model/machine.h"

#include <fmt/core.h>
#include <fnmatch.h>

namespace slotbench::model {
namespace {

const Cost& Find(const Machine& machine, const std::string& operation) {
  for (const Cost& cost : machine.costs) {
    for (const std::string& pattern : cost.operations) {
      if (fnmatch(pattern.c_str(), operation.c_str(), 0) == 0) return cost;
    }
  }
  throw MachineError(fmt::format("machine {} has no cost for '{}'", machine.name, operation));
}

}  // namespace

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

std::string Machine::NameOf(ResourceSet set) const {
  std::string names;
  for (size_t i = 0; i < resources.size(); ++i) {
    if ((set >> i & 1U) != 0) names += (names.empty() ? "" : "+") + resources[i];
  }
  return names;
}

}  // namespace slotbench::model
