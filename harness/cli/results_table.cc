#include "harness/cli/results_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>

#include "harness/cli/energy.h"
#include "harness/cli/text_table.h"

namespace slotbench::cli {
namespace {

using Cells = std::vector<std::string>;

std::string MachineOf(const Record& record) {
  return record.modelled ? record.modelled->machine : "";
}

// Cycles over those of `tuned` in the same run, and so from the same source.
std::string Ratio(const Record& record, std::span<const Record> records) {
  const auto tuned = std::ranges::find_if(records, [&](const Record& other) {
    return other.variant == "tuned" && other.target == record.target &&
           (record.timed || MachineOf(other) == MachineOf(record));
  });
  if (tuned == records.end() || !tuned->Cycles()) return "";
  return Figure(*record.Cycles() / *tuned->Cycles());
}

// Columns that are shown only if some row has a figure for them.
struct Extras {
  bool spread;
  bool forecast;
  bool energy;
};

// Modelled cycles that stand beside measured ones.
std::optional<double> Forecast(const Record& record) {
  return record.timed && record.modelled ? record.modelled->cycles : std::nullopt;
}

std::string ClockWarning(const Record& record) {
  if (!record.timed || !record.timed->clock_moved) return "";
  const auto [least, most] = *record.timed->clock_moved;
  return fmt::format("clock moved: {:.0f} to {:.0f} MHz", least / 1e6, most / 1e6);
}

// Such as "ssh://bone: Cortex-A8, core 0, 1000 MHz, governor performance".
std::string DeviceLine(const std::vector<Record>& records) {
  for (const Record& record : records) {
    if (record.device.empty() || !record.timed) continue;
    const Processor& processor = record.timed->processor;
    std::string line = fmt::format("\n{}: {}", record.device, processor.name);
    if (processor.core) line += fmt::format(", core {}", *processor.core);
    if (record.timed->hertz > 0) line += fmt::format(", {:.0f} MHz", record.timed->hertz / 1e6);
    if (!processor.governor.empty()) line += ", governor " + processor.governor;
    return line + '\n';
  }
  return "";
}

std::string Thousandths(std::optional<double> value) { return value ? Figure(1e3 * *value) : ""; }

std::string EnergyLine(const std::vector<Record>& records) {
  std::set<std::string> powers;
  for (const Record& record : records) {
    if (JoulesPerFrame(record)) powers.insert(fmt::format("{} {} W", record.target, *record.watts));
  }
  if (powers.empty()) return "";
  return fmt::format(
      "\nms and mJ are per frame. Energy is an estimate: time multiplied by power ({}).\n",
      fmt::join(powers, ", "));
}

// `records` are those of its kernel.
void AddRow(const Record& record, std::span<const Record> records, Extras extras,
            TextTable& table) {
  Cells cells{record.target, record.variant, record.isa.empty() ? "its own" : record.isa};
  switch (record.verdict) {
    case Verdict::kSkipped:
      table.Add(cells, "not applicable: " + record.reason);
      return;
    case Verdict::kWrong:
      table.Add(cells, "WRONG: " + record.reason);
      return;
    case Verdict::kFailed:
    case Verdict::kUncosted:
      table.Add(cells, "FAILED: " + record.reason);
      return;
    case Verdict::kExact:
    case Verdict::kUnchecked:
      break;
  }
  cells.emplace_back(record.verdict == Verdict::kExact ? "yes" : "-");
  if (record.Cycles()) {
    const char* source = !record.timed           ? "modelled"
                         : record.timed->counted ? "measured"
                                                 : "calibrated";
    cells.insert(cells.end(), {Figure(*record.Cycles()), source, Ratio(record, records)});
  } else {
    cells.resize(cells.size() + 3);
  }
  if (extras.spread) {
    cells.push_back(record.timed ? fmt::format("{:.1f}%", 100 * record.timed->spread) : "");
  }
  if (extras.forecast) cells.push_back(Forecast(record) ? Figure(*Forecast(record)) : "");
  cells.push_back(Thousandths(SecondsPerFrame(record)));
  if (extras.energy) cells.push_back(Thousandths(JoulesPerFrame(record)));
  if (const auto& modelled = record.modelled) {
    cells.insert(cells.end(), {Figure(modelled->bound), Figure(modelled->formula),
                               Figure(modelled->instructions)});
    for (const double count : modelled->ops) cells.push_back(Figure(count));
    cells.push_back(fmt::format("{}: {}{}", modelled->machine, modelled->bottleneck,
                                modelled->fits == false ? ", does not fit" : ""));
  }
  table.Add(cells, ClockWarning(record));
}

}  // namespace

std::string ResultsTable(const std::vector<Record>& records) {
  const std::string energy_line = EnergyLine(records);
  const Extras extras{.spread = std::ranges::any_of(
                          records, [](const Record& row) { return row.timed.has_value(); }),
                      .forecast = std::ranges::any_of(
                          records, [](const Record& row) { return Forecast(row).has_value(); }),
                      .energy = !energy_line.empty()};
  Cells heading{"target", "variant", "isa", "exact", "cycles", "source", "/tuned"};
  if (extras.spread) heading.emplace_back("spread");
  if (extras.forecast) heading.emplace_back("model");
  heading.emplace_back("ms");
  if (extras.energy) heading.emplace_back("~mJ");
  heading.insert(heading.end(),
                 {"bound", "formula", "instrs", "mem", "shuffle", "alu", "scalar", "limit"});
  TextTable table("llllrl" + std::string(heading.size() - 7, 'r') + 'l');
  for (auto first = records.begin(); first != records.end();) {
    const auto end = std::find_if(
        first, records.end(), [&](const Record& other) { return other.kernel != first->kernel; });
    if (first != records.begin()) table.Add({});
    const CaseInfo& info = first->case_info;
    table.Add({},
              info.unit.empty()
                  ? first->kernel
                  : fmt::format("{} {}, per {}{}{}", first->kernel, info.Describe(), info.unit,
                                info.tolerance.empty() ? "" : "; exact means ", info.tolerance));
    table.Add(heading);
    const std::span<const Record> of_kernel(first, end);
    for (const Record& record : of_kernel) AddRow(record, of_kernel, extras, table);
    first = end;
  }
  return table.Render() + energy_line + DeviceLine(records);
}

}  // namespace slotbench::cli
