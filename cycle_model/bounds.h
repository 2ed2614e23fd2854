// Lower bounds on cycles, from what the instructions keep busy.
#pragma once

#include <array>
#include <map>
#include <string>

#include "cycle_model/machine.h"
#include "cycle_model/profile.h"

namespace slotbench::model {

// What some instructions ask of a machine.
class Demand {
 public:
  struct Limit {
    double cycles = 0;
    ResourceSet resources = 0;
  };

  void Add(const Cost& cost, double executions);

  // The largest demand over capacity, among the sets of resources that lie within `among`.
  Limit Tightest(ResourceSet among = ~ResourceSet{0}) const;

  // Instructions, by OpClass.
  const std::array<double, kOpClassNames.size()>& ops() const { return ops_; }

 private:
  std::array<double, kOpClassNames.size()> ops_{};
  std::map<ResourceSet, double> cycles_;  // By the set that could serve them.
};

// The executions of a vector access whose address the machine finds misaligned.
uint64_t CountMisaligned(const Instruction& instruction, const Machine& machine);

// Throws a MachineError if an operation that ran has no cost.
Demand DemandOf(const Profile& profile, const Machine& machine);

}  // namespace slotbench::model
