#include "cycle_model/bounds.h"

#include <bit>

namespace slotbench::model {

void Demand::Add(const Cost& cost, double executions) {
  ops_[static_cast<size_t>(cost.op_class)] += executions * cost.repeat;
  for (const Use& use : cost.uses) cycles_[use.any_of] += executions * cost.Holds(use);
}

double Demand::Load(ResourceSet set) const {
  double demand = 0;
  for (const auto& [serves, cycles] : cycles_) demand += (serves & ~set) == 0 ? cycles : 0;
  return demand / std::popcount(set);
}

std::set<ResourceSet> Demand::Sets(ResourceSet among) const {
  // A union of sets that do not overlap is never tighter than its tightest part.
  std::set<ResourceSet> sets;
  for (size_t known = ~size_t{0}; known != sets.size();) {
    known = sets.size();
    for (const auto& [set, cycles] : cycles_) {
      if ((set & ~among) != 0) continue;
      sets.insert(set);
      for (const ResourceSet other : std::set(sets)) {
        if ((other & set) != 0) sets.insert(other | set);
      }
    }
  }
  return sets;
}

Demand::Limit Demand::Tightest(ResourceSet among) const {
  Limit limit;
  for (const ResourceSet set : Sets(among)) {
    if (Load(set) > limit.cycles) limit = {Load(set), set};
  }
  return limit;
}

}  // namespace slotbench::model
