#include "harness/cli/results_file.h"

#include <fmt/chrono.h>

#include <nlohmann/json.hpp>

#include "harness/cli/energy.h"
#include "targets/linux/processor.h"

namespace slotbench::cli {
namespace {

using Json = nlohmann::ordered_json;

void SetIfKnown(Json& json, const char* key, const std::string& value) {
  if (!value.empty()) json[key] = value;
}

void SetIfKnown(Json& json, const char* key, double value) {
  if (value > 0) json[key] = value;
}

// The processor that was timed, or else this machine's.
std::string CpuName(const std::vector<Record>& records) {
  for (const Record& record : records) {
    if (record.timed) return record.timed->processor.name;
  }
  return platform::CoreName("", 0);
}

Json Context(const Measurement& measurement, const std::vector<Record>& records) {
  const Plan& plan = measurement.plan;
  Json context{{"slotbench", SLOTBENCH_VERSION}, {"suite", plan.suite.name}};
  SetIfKnown(context, "commit", plan.suite.commit);
  context["date"] = DateNow();
  SetIfKnown(context, "cpu", CpuName(records));
  context["compilers"] = plan.compilers;
  context["input"] = measurement.input;
  SetIfKnown(context, "input_hash", measurement.input_hash);
  if (!plan.unavailable.empty()) context["unavailable"] = plan.unavailable;
  return context;
}

void AddTimed(const TimedFigures& timed, Json& json) {
  if (json.contains("cycles")) json["modelled_cycles"] = json["cycles"].get<double>();
  json["cycles"] = timed.cycles;
  json["cycles_source"] = timed.counted ? "measured" : "calibrated";
  SetIfKnown(json, "nanoseconds", timed.nanoseconds);
  json.erase("hertz");  // A machine file's.
  SetIfKnown(json, "hertz", timed.hertz);
  SetIfKnown(json, "reported_hertz", timed.reported_hertz);
  if (timed.clock_moved) json["clock_moved"] = *timed.clock_moved;
  json["spread"] = timed.spread;
  json["samples"] = timed.samples;
  SetIfKnown(json, "cpu", timed.processor.name);
  if (timed.processor.core) json["core"] = *timed.processor.core;
  SetIfKnown(json, "governor", timed.processor.governor);
}

void AddModelled(const ModelledFigures& modelled, Json& json) {
  json["machine"] = modelled.machine;
  json["machine_hash"] = modelled.machine_hash;
  json["formula"] = modelled.formula;
  json["bound"] = modelled.bound;
  json["bottleneck"] = modelled.bottleneck;
  if (modelled.cycles) {
    json["cycles"] = *modelled.cycles;
    json["cycles_source"] = "modelled";
  }
  SetIfKnown(json, "schedule", modelled.schedule);
  if (modelled.fits) {
    json["fits"] = *modelled.fits;
    json["memory_bytes"] = modelled.memory_bytes;
  }
  if (modelled.megahertz) json["hertz"] = *modelled.megahertz * 1e6;
  json["instructions"] = modelled.instructions;
  for (size_t i = 0; i < modelled.ops.size(); ++i) {
    json["ops"][std::string(model::kOpClassNames[i])] = modelled.ops[i];
  }
  if (!modelled.slots.empty()) json["slots"] = modelled.slots;
  if (!modelled.loops.empty()) json["loops"] = modelled.loops;
}

Json Row(const Record& record) {
  Json json{{"kernel", record.kernel}, {"variant", record.variant}, {"target", record.target}};
  SetIfKnown(json, "device", record.device);
  SetIfKnown(json, "isa", record.isa);
  if (record.case_info.width > 0) {
    json["width"] = record.case_info.width;
    json["height"] = record.case_info.height;
  }
  json["params"] = record.case_info.params;
  SetIfKnown(json, "unit", record.case_info.unit);
  if (record.case_info.units > 0) json["units"] = record.case_info.units;
  if (record.verdict == Verdict::kExact || record.verdict == Verdict::kWrong) {
    json["exact"] = record.verdict == Verdict::kExact;
  }
  SetIfKnown(json, "tolerance", record.case_info.tolerance);
  SetIfKnown(json, record.verdict == Verdict::kSkipped ? "not_applicable" : "error", record.reason);
  if (record.modelled) AddModelled(*record.modelled, json);
  if (record.timed) AddTimed(*record.timed, json);
  SetIfKnown(json, "seconds_per_frame", SecondsPerFrame(record).value_or(0));
  SetIfKnown(json, "watts", record.watts.value_or(0));
  SetIfKnown(json, "estimated_joules_per_frame", JoulesPerFrame(record).value_or(0));
  SetIfKnown(json, "pmu_count", record.pmu_count);
  return json;
}

}  // namespace

std::string DateNow() { return fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))); }

std::string ResultsJson(const Measurement& measurement, const std::vector<Record>& records) {
  Json json{{"format", kResultsFormat},
            {"context", Context(measurement, records)},
            {"results", Json::array()}};
  for (const Record& record : records) json["results"].push_back(Row(record));
  // A file name need not be UTF-8.
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace slotbench::cli
