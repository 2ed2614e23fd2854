#include "cycle_model/machine_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <deque>
#include <regex>

#include "cycle_model/hash.h"
#include "cycle_model/reservations.h"
#include "cycle_model/table_reader.h"
#include "cycle_model/toml_file.h"
#include "cycle_model/vliw_operations.h"

namespace slotbench::model {
namespace {

namespace fs = std::filesystem;

constexpr int kMaxCycles = 1000;

// Every table says where its figures come from. Returns whether they are assumed.
bool Finish(TableReader& table) {
  for (TableReader& layer : table.Layers()) {
    const std::string source = layer.Text("source");
    if (!source.starts_with("paper") && !source.starts_with("assumed") &&
        !source.starts_with("public: ")) {
      layer.Fail("source", R"(must begin with "paper", "assumed" or "public: ")");
    }
  }
  const bool assumed = table.Text("source").starts_with("assumed");
  table.RejectUnknownKeys();
  return assumed;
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
  machine.out_of_order = table.Flag("out_of_order");
  Finish(table);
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

// A misspelt operation would otherwise leave the cost that it meant to change as it was.
void RequireKnown(const std::vector<std::string>& patterns, const TableReader& table,
                  std::string_view key, const Machine& machine) {
  if (!machine.codes[0].starts_with("vliw")) return;
  for (const std::string& pattern : patterns) {
    const auto matches = [&](std::string_view name) { return Matches(pattern, std::string(name)); };
    if (pattern.starts_with("call to ") || std::ranges::any_of(kVliwOperations, matches)) continue;
    table.Fail(key, fmt::format("names {}, which is no operation; see docs/machines.md", pattern));
  }
}

void ReadIssue(TableReader& table, const Machine& machine, Cost& cost) {
  const auto* op_class = std::ranges::find(kOpClassNames, table.Text("class"));
  if (op_class == kOpClassNames.end()) table.Fail("class", "must be mem, shuffle, alu or scalar");
  cost.op_class = static_cast<OpClass>(op_class - kOpClassNames.begin());
  for (const std::string& use : table.Texts("uses"))
    cost.uses.push_back(ReadUse(use, table, machine));
  if (cost.uses.empty()) table.Fail("uses", "must name at least one resource");
  if (!Reservations({&cost}, 0).TryPlace(0, 0))
    table.Fail("uses", "needs one resource twice at once");
  cost.repeat = table.Integer("repeat", 1, 64, 1);
  cost.latency = table.Integer("latency", 1, kMaxCycles,
                               machine.out_of_order ? std::optional(1) : std::nullopt);
  for (const std::string& part : table.Texts("assumed")) {
    if (part != "latency" && part != "issue")
      table.Fail("assumed", R"(may list "latency" and "issue")");
    (part == "latency" ? cost.latency_assumed : cost.issue_assumed) = true;
  }
}

Cost ReadCost(TableReader table, const Machine& machine) {
  Cost cost;
  cost.operations = table.Texts("operations");
  if (cost.operations.empty()) table.Fail("operations", "must name at least one operation");
  RequireKnown(cost.operations, table, "operations", machine);
  if (table.Has("expands_to")) {
    cost.expands_to = table.Texts("expands_to");
    RequireKnown(cost.expands_to, table, "expands_to", machine);
    cost.repeat = 0;
  } else {
    ReadIssue(table, machine, cost);
  }
  if (Finish(table)) cost.latency_assumed = cost.issue_assumed = true;
  return cost;
}

void ReadVectors(TableReader table, Machine& machine) {
  const int bits = table.Integer("bits", 128, 1024);
  if (!std::has_single_bit(static_cast<unsigned>(bits)))
    table.Fail("bits", "must be 128, 256, 512 or 1024");
  if (machine.Runs("vliw")) machine.codes[0] += std::to_string(bits);
  machine.registers = table.Integer("registers", 8, 1024);
  machine.alignment = table.Integer("alignment", 1, 128, 1);
  if (!std::has_single_bit(static_cast<unsigned>(machine.alignment))) {
    table.Fail("alignment", "must be a power of two");
  }
  Finish(table);
}

void ReadMemory(TableReader table, Machine& machine) {
  MemoryLevel level;
  level.name = table.Text("name");
  const int smaller = machine.memory.empty() ? 0 : machine.memory.back().kilobytes;
  level.kilobytes = table.Integer("kilobytes", smaller + 1, 1 << 24);
  level.miss_cycles = table.Positive("miss_cycles").value_or(0);
  level.bytes_per_cycle = table.Positive("bytes_per_cycle").value_or(0);
  if (level.miss_cycles == 0 && level.bytes_per_cycle == 0) {
    table.Fail("miss_cycles", "or 'bytes_per_cycle' is needed");
  }
  level.assumed = Finish(table);
  machine.memory.push_back(level);
}

void ReadClock(TableReader table, Machine& machine) {
  machine.megahertz = table.Positive("megahertz");
  machine.watts = table.Positive("watts");
  Finish(table);
}

std::vector<std::string> ReadCodes(TableReader& table) {
  const std::vector<std::string> codes =
      table.IsList("code") ? table.Texts("code") : std::vector{table.Text("code")};
  const auto is_arm = [](const std::string& code) { return code == "armv7" || code == "aarch64"; };
  const bool alone = codes.size() == 1 && (codes[0] == "vliw" || codes[0] == "x86-avx2");
  if (!alone && (codes.empty() || !std::ranges::all_of(codes, is_arm))) {
    table.Fail("code", "must be vliw, x86-avx2, armv7, aarch64, or a list of the last two");
  }
  return codes;
}

}  // namespace

Machine ReadMachine(const std::string& name, const fs::path& shipped) {
  constexpr size_t kMaxLayers = 16;
  std::string text;
  fs::path file = LocateToml(name, "", shipped);
  std::deque<toml::table> files;
  std::vector<const toml::table*> layers{&files.emplace_back(ParseToml(file, text))};
  Machine machine;
  machine.name = TableReader(layers).Text("name", file.stem());
  if (machine.name.empty()) TableReader(layers).Fail("name", "is empty");
  for (TableReader last(layers); last.Has("extends"); last = TableReader({layers.back()})) {
    if (layers.size() == kMaxLayers) last.Fail("extends", "goes round in a circle");
    const std::string base = last.Text("extends");
    try {
      file = LocateToml(base, file.parent_path(), shipped);
    } catch (const MachineError& error) {
      last.Fail("extends", fmt::format("is wrong: {}", error.what()));
    }
    layers.push_back(&files.emplace_back(ParseToml(file, text)));
  }
  std::erase(text, '\r');
  machine.hash = Hash(text);

  TableReader table(layers);
  table.Text("name", "");
  table.Text("extends", "");
  machine.codes = ReadCodes(table);
  ReadVectors(table.Table("vectors"), machine);
  ReadResources(table.Table("issue"), machine);
  if (table.Has("clock")) ReadClock(table.Table("clock"), machine);
  for (const TableReader& level : table.Tables("memory", false)) ReadMemory(level, machine);
  for (const TableReader& cost : table.Tables("cost", true)) {
    machine.costs.push_back(ReadCost(cost, machine));
  }
  table.RejectUnknownKeys();
  return machine;
}

}  // namespace slotbench::model
