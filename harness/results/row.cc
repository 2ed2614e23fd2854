#include "harness/results/row.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "harness/cli/errors.h"
#include "harness/cli/json_input.h"
#include "harness/cli/results_file.h"
#include "harness/results/stored_file.h"

namespace slotbench::results {
namespace {

using nlohmann::json;

// Leaves `value` as it is if the key is missing.
template <typename T>
void Take(const json& from, const char* key, T& value) {
  const auto found = from.find(key);
  if (found == from.end()) return;
  if (std::is_integral_v<T> || std::is_same_v<T, decltype(cli::CaseInfo::params)>) {
    cli::RequireNoFractions(*found);
  }
  found->get_to(value);
}

double Amount(const json& from, const char* key) {
  const auto value = from.at(key).get<double>();
  if (value < 0) throw std::range_error(fmt::format("{} is negative", key));
  return value;
}

std::optional<double> AmountIfAny(const json& from, const char* key) {
  return from.contains(key) ? std::optional(Amount(from, key)) : std::nullopt;
}

Counts ParseCounts(const json& from, bool timed) {
  Counts counts;
  counts.instructions = Amount(from, "instructions");
  counts.formula = Amount(from, "formula");
  counts.bound = Amount(from, "bound");
  counts.cycles = AmountIfAny(from, timed ? "modelled_cycles" : "cycles");
  if (!timed) counts.hertz = AmountIfAny(from, "hertz");
  counts.memory_bytes = AmountIfAny(from, "memory_bytes");
  Take(from, "machine_hash", counts.machine_hash);
  Take(from, "ops", counts.ops);
  Take(from, "bottleneck", counts.bottleneck);
  Take(from, "slots", counts.slots);
  Take(from, "loops", counts.loops);
  return counts;
}

Row ParseRow(const json& from) {
  Row row;
  from.at("kernel").get_to(row.kernel);
  from.at("variant").get_to(row.variant);
  from.at("target").get_to(row.target);
  Take(from, "machine", row.machine);
  Take(from, "schedule", row.schedule);
  Take(from, "isa", row.isa);
  Take(from, "width", row.case_info.width);
  Take(from, "height", row.case_info.height);
  Take(from, "params", row.case_info.params);
  Take(from, "unit", row.case_info.unit);
  if (row.case_info.unit == "pixel") {
    row.case_info.units = int64_t{row.case_info.width} * row.case_info.height;
  }
  Take(from, "units", row.case_info.units);
  Take(from, "error", row.error);
  Take(from, "not_applicable", row.not_applicable);
  if (from.contains("exact")) row.exact = from["exact"].get<bool>();

  const std::string source = from.contains("cycles") ? from.at("cycles_source") : "modelled";
  if (source != "modelled") {
    row.timing = Timing{.cycles = Amount(from, "cycles"),
                        .source = source,
                        .nanoseconds = AmountIfAny(from, "nanoseconds"),
                        .spread = from.value("spread", 0.0),
                        .clock_moved = from.contains("clock_moved"),
                        .cpu = from.value("cpu", "")};
    Take(from, "samples", row.timing->samples);
  }
  if (from.contains("instructions") || (from.contains("cycles") && !row.timing)) {
    row.counts = ParseCounts(from, row.timing.has_value());
  }
  return row;
}

}  // namespace

std::optional<double> Row::Cycles() const {
  if (timing) return timing->cycles;
  return counts ? counts->cycles : std::nullopt;
}

std::string Row::CyclesSource() const {
  return timing ? timing->source : Cycles() ? "modelled" : "";
}

std::string Row::Place() const {
  return machine.empty() || machine == target ? target : fmt::format("{} ({})", target, machine);
}

bool Row::SameJob(const Row& other) const {
  // A row with no figures names no machine.
  const bool one_machine =
      !counts || !other.counts || (machine == other.machine && schedule == other.schedule);
  const auto agrees = [&](const auto& parameter) {
    const auto theirs = other.case_info.params.find(parameter.first);
    return theirs == other.case_info.params.end() || theirs->second == parameter.second;
  };
  // Nor has one that failed before it was declared a size.
  const bool one_size =
      case_info.unit.empty() || other.case_info.unit.empty() ||
      (case_info.width == other.case_info.width && case_info.height == other.case_info.height);
  return kernel == other.kernel && variant == other.variant && target == other.target &&
         one_machine && one_size && std::ranges::all_of(case_info.params, agrees);
}

std::span<const size_t> Results::Namesakes(const Row& row) const {
  const auto found = by_name.find(std::tie(row.kernel, row.target, row.variant));
  return found == by_name.end() ? std::span<const size_t>() : found->second;
}

std::vector<const Row*> Results::RunWith(const Row& row) const {
  std::vector<const Row*> together;
  for (auto next = by_name.lower_bound(std::tuple(row.kernel, row.target, std::string()));
       next != by_name.end(); ++next) {
    const auto& [kernel, target, variant] = next->first;
    if (kernel != row.kernel || target != row.target) break;
    for (const size_t index : next->second) together.push_back(&rows[index]);
  }
  return together;
}

const Row* Results::FindSameJob(const Row& row) const {
  for (const size_t index : Namesakes(row)) {
    if (rows[index].SameJob(row)) return &rows[index];
  }
  return nullptr;
}

Results ResultsOf(const StoredFile& file) {
  Results results;
  results.name = file.name();
  if (!file.content().contains("format") || !file.content().contains("results")) {
    throw cli::UsageError(
        fmt::format("{} is not a result file of slotbench run --json", file.name()));
  }
  std::string where;
  file.Read(cli::kResultsFormat, where, [&](const json& content) {
    const json context = content.value("context", json::object());
    Take(context, "suite", results.suite);
    Take(context, "commit", results.commit);
    Take(context, "date", results.date);
    Take(context, "cpu", results.cpu);
    Take(context, "input", results.input);
    Take(context, "input_hash", results.input_hash);
    Take(context, "compilers", results.compilers);
    Take(context, "unavailable", results.unavailable);
    for (const json& row : content["results"].get_ref<const json::array_t&>()) {
      where = fmt::format(" in row {}", results.rows.size() + 1);
      const Row& added = results.rows.emplace_back(ParseRow(row));
      results.by_name[{added.kernel, added.target, added.variant}].push_back(results.rows.size() -
                                                                             1);
    }
  });
  return results;
}

Results ParseResults(const std::string& text, const std::string& name) {
  return ResultsOf(StoredFile(text, name));
}

Results ReadResults(const std::filesystem::path& file) { return ResultsOf(StoredFile(file)); }

}  // namespace slotbench::results
