#include "harness/cli/machines.h"

#include <fmt/core.h>

#include <algorithm>

#include "cycle_model/machine_file.h"
#include "harness/cli/errors.h"
#include "harness/cli/installation.h"

namespace slotbench::cli {

Machines::Machines(const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    model::Machine machine = model::ReadMachine(name, MachinesDirectory());
    if (std::ranges::count(named_, machine.name, &model::Machine::name) != 0) {
      throw UsageError(fmt::format("two machines are named {}; give {} a `name` of its own",
                                   machine.name, name));
    }
    named_.push_back(std::move(machine));
  }
}

std::vector<std::string> Machines::TargetsFor(const Suite& suite,
                                              const std::vector<std::string>& named_targets) const {
  std::vector<std::string> targets = named_targets;
  for (const model::Machine& machine : named_) {
    const auto target = std::ranges::find(suite.targets, machine.code, &Target::code);
    if (target == suite.targets.end()) {
      const std::string remedy =
          machine.code.starts_with("vliw")
              ? fmt::format("; configure its build with -DSLOTBENCH_VECTOR_BITS={}",
                            machine.code.substr(4))
              : "";
      throw UsageError(fmt::format("machine {} runs {} code, which this suite has no profile of{}",
                                   machine.name, machine.code, remedy));
    }
    if (std::ranges::count(targets, target->name) != 0) continue;
    if (!named_targets.empty()) {
      throw UsageError(fmt::format("machine {} needs --target {}", machine.name, target->name));
    }
    targets.push_back(target->name);
  }
  return targets;
}

std::vector<model::Machine> Machines::For(const Target& target) const {
  std::vector<model::Machine> machines;
  std::ranges::copy_if(named_, std::back_inserter(machines),
                       [&](const model::Machine& machine) { return machine.code == target.code; });
  if (machines.empty() && !target.machine.empty()) {
    machines.push_back(model::ReadMachine(target.machine, MachinesDirectory()));
  }
  if (machines.empty() && !target.code.empty()) {
    throw UsageError(fmt::format("target {} needs a --machine of its width", target.name));
  }
  return machines;
}

}  // namespace slotbench::cli
