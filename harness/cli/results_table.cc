#include "harness/cli/results_table.h"

#include <fmt/core.h>

#include <algorithm>

#include "harness/cli/text_table.h"

namespace slotbench::cli {
namespace {

using Cells = std::vector<std::string>;

// Measured cycles where there are any, and otherwise modelled ones.
std::optional<double> Cycles(const Record& record) {
  if (record.timed) return record.timed->cycles;
  return record.modelled ? record.modelled->cycles : std::nullopt;
}

std::string MachineOf(const Record& record) {
  return record.modelled ? record.modelled->machine : "";
}

// Cycles over those of `tuned` in the same run, and so from the same source.
std::string Ratio(const Record& record, const std::vector<Record>& records) {
  const auto tuned = std::ranges::find_if(records, [&](const Record& other) {
    return other.variant == "tuned" && other.kernel == record.kernel &&
           other.target == record.target && (record.timed || MachineOf(other) == MachineOf(record));
  });
  if (tuned == records.end() || !Cycles(*tuned)) return "";
  return Figure(*Cycles(record) / *Cycles(*tuned));
}

void AddRow(const Record& record, const std::vector<Record>& records, TextTable& table) {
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
  if (Cycles(record)) {
    const char* source = !record.timed           ? "modelled"
                         : record.timed->counted ? "measured"
                                                 : "calibrated";
    cells.insert(cells.end(), {Figure(*Cycles(record)), source, Ratio(record, records)});
  } else {
    cells.resize(cells.size() + 3);
  }
  if (const auto& modelled = record.modelled) {
    cells.insert(cells.end(), {Figure(modelled->bound), Figure(modelled->formula),
                               Figure(modelled->instructions)});
    for (const double count : modelled->ops) cells.push_back(Figure(count));
    cells.push_back(fmt::format("{}: {}{}", modelled->machine, modelled->bottleneck,
                                modelled->fits == false ? ", does not fit" : ""));
  }
  table.Add(cells);
}

}  // namespace

std::string ResultsTable(const std::vector<Record>& records) {
  TextTable table("llllrlrrrrrrrrl");
  const Record* first = nullptr;
  for (const Record& record : records) {
    if (first == nullptr || first->kernel != record.kernel) {
      if (first != nullptr) table.Add({});
      first = &record;
      const CaseInfo& info = record.case_info;
      table.Add({}, info.unit.empty()
                        ? record.kernel
                        : fmt::format("{} {}, per {}", record.kernel, info.Describe(), info.unit));
      table.Add({"target", "variant", "isa", "exact", "cycles", "source", "/tuned", "bound",
                 "formula", "instrs", "mem", "shuffle", "alu", "scalar", "limit"});
    }
    AddRow(record, records, table);
  }
  return table.Render();
}

}  // namespace slotbench::cli
