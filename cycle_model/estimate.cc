#include "cycle_model/estimate.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "cycle_model/checker.h"
#include "cycle_model/placement.h"

namespace slotbench::model {
namespace {

// An execution that takes the rarer of its two forms stops the machine for whatever that needs
// beyond the room which the schedule has for the usual one.
int StallOfRareForm(const Forms& forms, const Machine& machine) {
  const auto held_by = [&](const std::string& operation) {
    std::vector<Use> uses;
    for (const Cost* cost : machine.Expand(operation)) {
      for (const Use& use : cost->uses) uses.push_back({use.any_of, cost->Holds(use)});
    }
    return uses;
  };
  std::vector<Use> room = held_by(forms.usual);
  int stall = 0;
  for (Use need : held_by(forms.rare)) {
    for (Use& have : room) {
      const int shared = (have.any_of & ~need.any_of) == 0 ? std::min(have.cycles, need.cycles) : 0;
      have.cycles -= shared;
      need.cycles -= shared;
    }
    stall += need.cycles;
  }
  return stall;
}

// Adds an instruction's executions to the demands, and returns its stalls.
double Count(const Instruction& instruction, const Machine& machine, BlockEstimate& block,
             Estimate& total) {
  const auto add = [&](const std::string& operation, uint64_t count) {
    const auto executions = static_cast<double>(count);
    for (const Cost* cost : machine.Expand(operation)) {
      block.demand.Add(*cost, executions);
      total.demand.Add(*cost, executions);
      if (!instruction.joined) total.instructions += executions * cost->repeat;
    }
  };
  const Forms forms = FormsOf(instruction, block.block->count, machine);
  add(forms.usual, block.block->count - forms.rare_count);
  if (forms.rare_count == 0) return 0;
  add(forms.rare, forms.rare_count);
  return static_cast<double>(forms.rare_count) * StallOfRareForm(forms, machine);
}

// Vectors that are live across a block, or that it reloads, go to memory around each entry if there
// is no room for them.
double SaveAndRestore(const Block& block, const Schedule& schedule, const Machine& machine) {
  const auto saved = std::ranges::count(schedule.graph.invariants, 0) +
                     std::max(0, block.bystanders + schedule.registers - machine.registers);
  if (saved == 0) return 0;
  const int each =
      machine.Expand("store").back()->Occupancy() + machine.Expand("load").back()->Occupancy();
  return static_cast<double>(block.entries) * static_cast<double>(saved) * each;
}

void ScheduleAndCheck(const Profile& profile, const Machine& machine, Policy policy,
                      BlockEstimate& estimate) {
  const Block& block = *estimate.block;
  const Graph graph = BuildGraph(block, machine);
  const Schedule& schedule = estimate.schedule.emplace(
      profile.machine_code ? PlaceInOrder(graph) : ScheduleBlock(block, graph, machine, policy));
  if (const auto fault = FindFault(schedule, graph, machine)) {
    throw std::logic_error(fmt::format("illegal schedule in {}: {}", block.function, *fault));
  }
  // Machine code does not wait for its results to drain; WaitForPredecessors charges what it does.
  estimate.cycles += profile.machine_code
                         ? static_cast<double>(block.count) * schedule.interval
                         : schedule.Cycles(block) + SaveAndRestore(block, schedule, machine);
}

// The stall of a block of machine code for registers that the block before it has not yet written.
int StallAfter(const BlockEstimate& earlier, const BlockEstimate& later) {
  std::map<ValueId, int> ready;  // Counted from the start of `later`.
  for (size_t i = 0; i < earlier.schedule->cycles.size(); ++i) {
    const Node& node = earlier.schedule->graph.nodes[i];
    for (const ValueId value : earlier.block->instructions[node.instruction].writes) {
      ready[value] = earlier.schedule->cycles[i] + node.cost->Delay() - earlier.schedule->interval;
    }
  }
  int stall = 0;
  for (size_t i = 0; i < later.schedule->cycles.size(); ++i) {
    const Instruction& instruction =
        later.block->instructions[later.schedule->graph.nodes[i].instruction];
    for (const ValueId value : instruction.reads) {
      if (ready.contains(value)) stall = std::max(stall, ready[value] - later.schedule->cycles[i]);
    }
    for (const ValueId value : instruction.writes) ready.erase(value);
  }
  return stall;
}

void WaitForPredecessors(std::vector<BlockEstimate>& blocks) {
  for (BlockEstimate& later : blocks) {
    for (const auto& [earlier, count] : later.block->predecessors) {
      later.cycles += static_cast<double>(count) * StallAfter(blocks.at(earlier), later);
    }
  }
}

}  // namespace

Estimate EstimateCycles(const Profile& profile, const Machine& machine, Policy policy) {
  Estimate estimate;
  for (const Block& block : profile.blocks) {
    BlockEstimate& part = estimate.blocks.emplace_back(BlockEstimate{&block, {}, {}});
    std::string_view where;
    try {
      for (const Instruction& instruction : block.instructions) {
        where = instruction.line;
        part.cycles += Count(instruction, machine, part, estimate);
      }
      where = block.line;
      if (machine.out_of_order) {
        part.cycles = part.demand.Tightest().cycles;
      } else {
        ScheduleAndCheck(profile, machine, policy, part);
      }
    } catch (const MachineError& error) {
      throw MachineError(
          fmt::format("{}, in {}", error.what(), where.empty() ? block.function : where));
    }
  }

  const Demand::Limit limit = estimate.demand.Tightest();
  estimate.memory = CostOfMemory(profile, machine);
  estimate.formula = estimate.demand.Tightest(machine.vector_slots).cycles;
  estimate.issue_bound = limit.cycles;
  estimate.bound = std::max(limit.cycles, estimate.memory.transfer_cycles);
  estimate.bottleneck = estimate.bound > limit.cycles ? "DMA" : machine.NameOf(limit.resources);
  if (machine.out_of_order) return estimate;

  WaitForPredecessors(estimate.blocks);
  double compute = 0;
  for (const BlockEstimate& part : estimate.blocks) compute += part.cycles;
  estimate.compute_cycles = compute;
  estimate.cycles =
      std::max(compute + estimate.memory.stall_cycles, estimate.memory.transfer_cycles);
  return estimate;
}

}  // namespace slotbench::model
