#include "harness/results/exports.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "harness/cli/text_table.h"
#include "harness/results/escape.h"

namespace slotbench::results {
namespace {

using OrderedJson = nlohmann::ordered_json;

// Such as "stereo_sad/tuned/armv7/cortex-a8/640x480/block:21", in Google Benchmark's manner.
std::string BenchmarkName(const Row& row) {
  std::string name = fmt::format("{}/{}/{}", row.kernel, row.variant, row.target);
  if (!row.machine.empty() && row.machine != row.target) name += '/' + row.machine;
  const cli::CaseInfo& info = row.case_info;
  if (info.width > 0) name += fmt::format("/{}x{}", info.width, info.height);
  for (const auto& [key, value] : info.params) name += fmt::format("/{}:{}", key, value);
  return name;
}

// The nanoseconds of a call, and how they were come by.
std::pair<double, std::string> TimeOf(const Row& row) {
  const double units = row.case_info.Units();
  if (row.timing && row.timing->nanoseconds) return {*row.timing->nanoseconds * units, "timed"};
  const double known = row.timing ? 0 : row.counts->hertz.value_or(0);
  const double hertz = known > 0 ? known : 1e9;
  return {*row.Cycles() * units * 1e9 / hertz,
          fmt::format("{} cycles at {}{:g} MHz", row.CyclesSource(), known > 0 ? "" : "a nominal ",
                      hertz / 1e6)};
}

}  // namespace

std::string GoogleBenchmarkJson(const Results& results) {
  OrderedJson benchmarks = OrderedJson::array();
  for (const Row& row : results.rows) {
    if (!row.Cycles()) continue;  // An entry with no time breaks compare.py.
    const auto [nanoseconds, label] = TimeOf(row);
    OrderedJson entry{{"name", BenchmarkName(row)},
                      {"run_name", BenchmarkName(row)},
                      {"run_type", "iteration"},
                      {"repetitions", 1},
                      {"iterations", 1},
                      {"real_time", nanoseconds},
                      {"cpu_time", nanoseconds},
                      {"time_unit", "ns"},
                      {"label", label},
                      {"cycles_per_" + row.case_info.unit, *row.Cycles()}};
    if (row.counts) entry["instructions_per_" + row.case_info.unit] = row.counts->instructions;
    benchmarks.push_back(entry);
  }
  const OrderedJson context{{"date", results.date},
                            {"executable", "slotbench"},
                            {"commit", results.commit},
                            {"json_schema_version", 1}};
  return OrderedJson{{"context", context}, {"benchmarks", benchmarks}}.dump(2) + '\n';
}

std::string ActionBenchmarkJson(const Results& results) {
  OrderedJson entries = OrderedJson::array();
  for (const Row& row : results.rows) {
    if (!row.Cycles()) continue;
    OrderedJson entry{{"name", BenchmarkName(row)},
                      {"unit", fmt::format("{} cycles/{}", row.CyclesSource(), row.case_info.unit)},
                      {"value", *row.Cycles()}};
    if (row.timing) entry["range"] = "+ " + cli::Figure(row.timing->spread * row.timing->cycles);
    if (row.counts) {
      entry["extra"] =
          fmt::format("{} instructions; bound {} by {}", cli::Figure(row.counts->instructions),
                      cli::Figure(row.counts->bound), row.counts->bottleneck);
    }
    entries.push_back(entry);
  }
  return entries.dump(2) + '\n';
}

std::string ResultsCsv(const Results& results) {
  std::string csv =
      "kernel,variant,target,machine,isa,width,height,params,unit,exact,cycles,cycles_source,"
      "nanoseconds,spread,modelled_cycles,bound,formula,instructions,mem,shuffle,alu,scalar,"
      "bottleneck,remark\r\n";
  for (const Row& row : results.rows) {
    std::vector<std::string> fields;
    const auto text = [&](const std::string& value) { fields.push_back(AsCsv(value)); };
    const auto number = [&](bool known, std::optional<double> value) {
      fields.push_back(known && value ? fmt::format("{}", *value) : "");
    };
    cli::CaseInfo parameters;
    parameters.params = row.case_info.params;
    for (const auto& name : {row.kernel, row.variant, row.target, row.machine, row.isa}) text(name);
    for (const int side : {row.case_info.width, row.case_info.height}) number(side > 0, side);
    text(parameters.Describe());
    text(row.case_info.unit);
    fields.emplace_back(!row.exact ? "" : *row.exact ? "true" : "false");
    number(true, row.Cycles());
    text(row.CyclesSource());
    const Timing timing = row.timing.value_or(Timing());
    number(true, timing.nanoseconds);
    number(row.timing.has_value(), timing.spread);
    Counts counts = row.counts.value_or(Counts());
    number(true, counts.cycles);
    for (const double figure :
         {counts.bound, counts.formula, counts.instructions, counts.ops["mem"],
          counts.ops["shuffle"], counts.ops["alu"], counts.ops["scalar"]}) {
      number(row.counts.has_value(), figure);
    }
    text(counts.bottleneck);
    text(row.error + row.not_applicable);
    csv += fmt::format("{}\r\n", fmt::join(fields, ","));
  }
  return csv;
}

}  // namespace slotbench::results
