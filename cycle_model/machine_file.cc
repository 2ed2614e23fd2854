#include "cycle_model/machine_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <regex>
#include <sstream>

#include "cycle_model/table_reader.h"

namespace slotbench::model {
namespace {

constexpr int kMaxCycles = 1000;

// FNV-1a. It tells two versions of a file apart, and is no defence against forgery.
std::string Hash(std::string_view text) {
  uint64_t hash = 0xCBF29CE484222325;
  for (const char c : text) hash = (hash ^ static_cast<uint8_t>(c)) * 0x100000001B3;
  return fmt::format("{:016x}", hash);
}

void ReadSource(TableReader& table) {
  const std::string source = table.Text("source");
  if (!source.starts_with("paper") && !source.starts_with("assumed") &&
      !source.starts_with("public: ")) {
    table.Fail("source", R"(must begin with "paper", "assumed" or "public: ")");
  }
  table.Texts("assumed");
}

void ReadResources(TableReader table, Machine& machine) {
  for (const std::string_view key : {"vector_slots", "scalar_slots", "units"}) {
    for (const std::string& name : table.Texts(key)) {
      if (std::ranges::count(machine.resources, name) != 0) table.Fail(key, "repeats " + name);
      if (machine.resources.size() == kMaxResources) table.Fail(key, "makes over 32 resources");
      if (key == "vector_slots") machine.vector_slots |= 1U << machine.resources.size();
      machine.resources.push_back(name);
    }
  }
  if (machine.vector_slots == 0) table.Fail("vector_slots", "must name at least one slot");
  ReadSource(table);
  table.RejectUnknownKeys();
}

// "a|b" is either resource for a cycle, and "a|b*3" for three.
Use ReadUse(const std::string& text, const TableReader& table, const Machine& machine) {
  static const std::regex kForm(R"(([^*]+?)\s*(?:\*\s*([1-9][0-9]{0,2})\s*)?)");
  static const std::regex kName(R"([^|\s]+)");
  std::smatch form;
  if (!std::regex_match(text, form, kForm)) {
    table.Fail("uses", fmt::format(R"(has "{}"; write "name", "this|that" or "name*2")", text));
  }
  Use use{.cycles = form[2].matched ? std::stoi(form[2]) : 1};
  for (std::sregex_iterator name(form[1].first, form[1].second, kName), end; name != end; ++name) {
    const auto found = std::ranges::find(machine.resources, name->str());
    if (found == machine.resources.end()) {
      table.Fail("uses", fmt::format("names {}, which is not in [issue]", name->str()));
    }
    use.any_of |= 1U << (found - machine.resources.begin());
  }
  if (use.any_of == 0) table.Fail("uses", "has an entry that names no resource");
  return use;
}

Cost ReadCost(TableReader table, const Machine& machine) {
  Cost cost;
  cost.operations = table.Texts("operations");
  if (cost.operations.empty()) table.Fail("operations", "must name at least one operation");
  cost.expands_to = table.Texts("expands_to");
  if (cost.expands_to.empty()) {
    const auto* op_class = std::ranges::find(kOpClassNames, table.Text("class"));
    if (op_class == kOpClassNames.end()) table.Fail("class", "must be mem, shuffle, alu or scalar");
    cost.op_class = static_cast<OpClass>(op_class - kOpClassNames.begin());
    for (const std::string& use : table.Texts("uses")) {
      cost.uses.push_back(ReadUse(use, table, machine));
    }
    if (cost.uses.empty()) table.Fail("uses", "must name at least one resource");
    cost.repeat = table.Integer("repeat", 1, kMaxCycles, 1);
    cost.latency = table.Integer("latency", 1, kMaxCycles);
  }
  ReadSource(table);
  table.RejectUnknownKeys();
  return cost;
}

}  // namespace

Machine ReadMachine(const std::filesystem::path& file) {
  const std::ifstream stream(file, std::ios::binary);
  if (!stream) throw MachineError(fmt::format("cannot read {}", file.string()));
  std::ostringstream text;
  text << stream.rdbuf();
  toml::table root;
  try {
    root = toml::parse(text.view(), file.string());
  } catch (const toml::parse_error& error) {
    throw MachineError(
        fmt::format("{}:{}: {}", file.string(), error.source().begin.line, error.description()));
  }

  TableReader table(root);
  Machine machine;
  machine.name = table.Text("name");
  machine.hash = Hash(text.view());
  ReadResources(table.Table("issue"), machine);
  TableReader vectors = table.Table("vectors");
  machine.alignment = vectors.Integer("alignment", 1, 128, 1);
  ReadSource(vectors);
  vectors.RejectUnknownKeys();
  for (const TableReader& cost : table.Tables("cost")) {
    machine.costs.push_back(ReadCost(cost, machine));
  }
  table.RejectUnknownKeys();
  return machine;
}

}  // namespace slotbench::model
