#include "harness/cli/machines.h"

#include <fmt/core.h>
#include <strings.h>

#include <algorithm>

#include "cycle_model/machine_file.h"
#include "harness/cli/errors.h"
#include "harness/cli/installation.h"

namespace slotbench::cli {
namespace {

// The first that was built, for the first of the machine's codes that has one.
std::optional<std::string> BestTarget(const Suite& suite, const model::Machine& machine) {
  for (const std::string& code : machine.codes) {
    for (const Target& target : suite.targets) {
      if (target.code == code && target.unavailable.empty()) return target.name;
    }
  }
  return std::nullopt;
}

}  // namespace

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
    const auto runs = [&](const Target& target) { return machine.Runs(target.code); };
    const auto named = [&](const Target& target) {
      return runs(target) && std::ranges::count(named_targets, target.name) != 0;
    };
    const auto first = std::ranges::find_if(suite.targets, runs);
    if (first == suite.targets.end()) {
      const std::string& code = machine.codes[0];
      const std::string remedy =
          code.starts_with("vliw")
              ? fmt::format("; configure its build with -DSLOTBENCH_VECTOR_BITS={}", code.substr(4))
              : "";
      throw UsageError(fmt::format("machine {} runs {} code, which this suite has no profile of{}",
                                   machine.name, code, remedy));
    }
    if (std::ranges::any_of(suite.targets, named)) continue;
    if (!named_targets.empty()) {
      throw UsageError(fmt::format("machine {} needs --target {}", machine.name, first->name));
    }
    targets.push_back(BestTarget(suite, machine).value_or(first->name));
  }
  return targets;
}

std::vector<model::Machine> Machines::For(const Target& target,
                                          const std::string& processor) const {
  std::vector<model::Machine> machines;
  std::ranges::copy_if(named_, std::back_inserter(machines),
                       [&](const model::Machine& machine) { return machine.Runs(target.code); });
  if (machines.empty() && !target.device.empty()) {
    for (const auto& file : std::filesystem::directory_iterator(MachinesDirectory())) {
      if (strcasecmp(file.path().stem().c_str(), processor.c_str()) != 0) continue;
      model::Machine machine = model::ReadMachine(file.path(), MachinesDirectory());
      if (machine.Runs(target.code)) machines.push_back(std::move(machine));
    }
    return machines;
  }
  if (machines.empty() && !target.machine.empty()) {
    machines.push_back(model::ReadMachine(target.machine, MachinesDirectory()));
  }
  if (machines.empty() && !target.code.empty()) {
    throw UsageError(fmt::format("target {} needs a --machine of its width", target.name));
  }
  return machines;
}

}  // namespace slotbench::cli
