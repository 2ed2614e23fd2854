// Lower bounds on cycles, from what the instructions keep busy.
#pragma once

#include <array>
#include <map>
#include <set>

#include "cycle_model/machine.h"

namespace slotbench::model {

// What some instructions ask of a machine.
class Demand {
 public:
  struct Limit {
    double cycles = 0;
    ResourceSet resources = 0;
  };

  void Add(const Cost& cost, double executions);

  // The cycles that each resource of `set` is busy with what only that set can serve.
  double Load(ResourceSet set) const;

  // The sets of resources, within `among`, that might be the limit.
  std::set<ResourceSet> Sets(ResourceSet among = ~ResourceSet{0}) const;

  // The largest demand over capacity, among the sets of resources that lie within `among`.
  Limit Tightest(ResourceSet among = ~ResourceSet{0}) const;

  // Instructions, by OpClass.
  const std::array<double, kOpClassNames.size()>& ops() const { return ops_; }

 private:
  std::array<double, kOpClassNames.size()> ops_{};
  std::map<ResourceSet, double> cycles_;  // By the set that could serve them.
};

}  // namespace slotbench::model
