#include "harness/results/rules.h"

#include <fnmatch.h>

#include "cycle_model/table_reader.h"
#include "cycle_model/toml_file.h"

namespace slotbench::results {

Rules::Rules(const std::filesystem::path& file) {
  std::string text;
  const toml::table table = model::ParseToml(file, text);
  model::TableReader top({&table});
  for (model::TableReader& entry : top.Tables("rule", false)) {
    const Rule& rule = rules_.emplace_back(
        Rule{.kernel = entry.Text("kernel", "*"),
             .variant = entry.Text("variant", "*"),
             .target = entry.Text("target", "*"),
             .machine = entry.Text("machine", "*"),
             .allowance = {entry.Positive("threshold"), entry.Positive("accept_cycles"),
                           entry.Positive("accept_instructions"), entry.Flag("accept_removal"),
                           entry.Text("reason", "")}});
    entry.RejectUnknownKeys();
    const Allowance& allowed = rule.allowance;
    if (!allowed.threshold_percent && !allowed.cycles && !allowed.instructions &&
        !allowed.removal) {
      entry.Fail("threshold", "or one of the accept_ keys must be given");
    }
  }
  top.RejectUnknownKeys();
}

Allowance Rules::For(const Row& row) const {
  const auto matches = [](const std::string& pattern, const std::string& name) {
    return fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
  };
  Allowance all;
  for (const auto& [kernel, variant, target, machine, own] : rules_) {
    if (!matches(kernel, row.kernel) || !matches(variant, row.variant) ||
        !matches(target, row.target) || !matches(machine, row.machine)) {
      continue;
    }
    if (own.threshold_percent) all.threshold_percent = own.threshold_percent;
    if (own.cycles) all.cycles = own.cycles;
    if (own.instructions) all.instructions = own.instructions;
    all.removal |= own.removal;
    if (!own.reason.empty()) all.reason = own.reason;
  }
  return all;
}

}  // namespace slotbench::results
