#include "harness/cli/results_table.h"

#include <fmt/core.h>

#include <algorithm>

#include "harness/cli/text_table.h"

namespace slotbench::cli {
namespace {

using Cells = std::vector<std::string>;

// Time over that of `tuned` in the same run.
std::string Ratio(const Record& record, const std::vector<Record>& records) {
  const auto tuned = std::ranges::find_if(records, [&](const Record& other) {
    return other.variant == "tuned" && other.kernel == record.kernel &&
           other.target == record.target;
  });
  if (tuned == records.end() || !tuned->timed || !record.timed) return "";
  return Figure(record.timed->nanoseconds / tuned->timed->nanoseconds);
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
      table.Add(cells, "FAILED: " + record.reason);
      return;
    case Verdict::kExact:
    case Verdict::kUnchecked:
      break;
  }
  cells.emplace_back(record.verdict == Verdict::kExact ? "yes" : "-");
  if (record.timed) {
    cells.insert(cells.end(),
                 {Figure(record.timed->cycles), record.timed->counted ? "measured" : "calibrated",
                  Ratio(record, records)});
  } else {
    cells.resize(cells.size() + 3);
  }
  if (const auto& modelled = record.modelled) {
    cells.insert(cells.end(), {Figure(modelled->formula), Figure(modelled->bound),
                               Figure(modelled->instructions)});
    for (const double count : modelled->ops) cells.push_back(Figure(count));
    cells.push_back(modelled->bottleneck);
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
      table.Add({"target", "variant", "isa", "exact", "cycles", "source", "/tuned", "formula",
                 "bound", "instrs", "mem", "shuffle", "alu", "scalar", "limit"});
    }
    AddRow(record, records, table);
  }
  return table.Render();
}

}  // namespace slotbench::cli
