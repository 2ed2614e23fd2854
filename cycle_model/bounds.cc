#include "cycle_model/bounds.h"

#include <fmt/core.h>

#include <bit>
#include <set>
#include <unordered_map>

namespace slotbench::model {

void Demand::Add(const Cost& cost, double executions) {
  const double issues = executions * cost.repeat;
  ops_[static_cast<size_t>(cost.op_class)] += issues;
  for (const Use& use : cost.uses) cycles_[use.any_of] += issues * use.cycles;
}

Demand::Limit Demand::Tightest(ResourceSet among) const {
  // A union of sets that do not overlap is never tighter than its tightest part.
  std::set<ResourceSet> candidates;
  for (const auto& [set, cycles] : cycles_) {
    if ((set & ~among) != 0) continue;
    for (const ResourceSet other : std::set(candidates)) {
      if ((other & set) != 0) candidates.insert(other | set);
    }
    candidates.insert(set);
  }
  Limit limit;
  for (const ResourceSet candidate : candidates) {
    double demand = 0;
    for (const auto& [set, cycles] : cycles_) demand += (set & ~candidate) == 0 ? cycles : 0;
    const double cycles = demand / std::popcount(candidate);
    if (cycles > limit.cycles) limit = {cycles, candidate};
  }
  return limit;
}

uint64_t CountMisaligned(const Instruction& instruction, const Machine& machine) {
  uint64_t count = 0;
  for (size_t zeros = 0; zeros < instruction.alignments.size(); ++zeros) {
    if (1 << zeros < machine.alignment) count += instruction.alignments[zeros];
  }
  return count;
}

Demand DemandOf(const Profile& profile, const Machine& machine) {
  Demand demand;
  std::unordered_map<std::string, std::vector<const Cost*>> known;
  for (const Block& block : profile.blocks) {
    for (const Instruction& instruction : block.instructions) {
      const auto add = [&](const std::string& operation, uint64_t executions) {
        if (executions == 0) return;
        try {
          if (!known.contains(operation)) known[operation] = machine.Expand(operation);
        } catch (const MachineError& error) {
          const std::string& where = instruction.line.empty() ? block.function : instruction.line;
          throw MachineError(fmt::format("{}, in {}", error.what(), where));
        }
        for (const Cost* cost : known[operation])
          demand.Add(*cost, static_cast<double>(executions));
      };
      const uint64_t misaligned = CountMisaligned(instruction, machine);
      add(instruction.operation, block.count - misaligned);
      add(instruction.operation + ".misaligned", misaligned);
    }
  }
  return demand;
}

}  // namespace slotbench::model
