// Talks to runners. harness/runner/request.h defines what is sent.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

#include "cycle_model/profile.h"
#include "harness/cli/suite.h"

namespace slotbench::cli {

// The lines of a request that name variants.
std::string VariantsRequest(const std::vector<std::string>& variants);

// Of what follows a message's mark. It throws a BadJson, or an exception of the JSON library.
nlohmann::json ParseMessage(std::string_view text);

// Sends one request and hands over each message. Returns what went wrong, unless the runner
// finished.
std::optional<std::string> Converse(
    const Target& target, const std::string& request, double patience_seconds,
    const std::function<void(const std::string& event, const nlohmann::json& message)>& on_message);

struct CaseInfo {
  std::optional<uint64_t> seed;  // Under `check`.
  int width = 0;                 // 0 if the kernel takes no frame.
  int height = 0;
  std::map<std::string, int> params;
  std::string unit;
  int64_t units = 0;
  std::string tolerance = {};  // Empty if outputs must be equal bit for bit.

  // Such as "640x480 block=21 disparities=64".
  std::string Describe() const;

  // What totals are divided by.
  double Units() const { return static_cast<double>(units > 0 ? units : 1); }
};

enum class Verdict : uint8_t {
  kSkipped,
  kUnchecked,
  kExact,
  kWrong,
  kFailed,    // The runner crashed or hung.
  kUncosted,  // It ran, but the machine file has no cost for something that it did.
};

constexpr bool HasFigures(Verdict verdict) {
  return verdict == Verdict::kExact || verdict == Verdict::kUnchecked;
}

struct TimingSample {
  double seconds = 0;            // 0 with no operating system; so are the two clocks.
  double hertz = 0;              // As the runner measured it.
  double reported_hertz = 0;     // As Linux gave it; 0 if it did not.
  std::optional<double> cycles;  // From a hardware counter.
};

// The core that took the samples. What is unknown is empty.
struct Processor {
  std::string name;
  std::optional<int> core;
  std::string governor;
};

// What became of one variant.
struct Outcome {
  Verdict verdict = Verdict::kSkipped;
  std::string reason;  // Unless it is exact or unchecked.
  CaseInfo last_case;  // If it is wrong or failed, the case in which it did.
  int exact_runs = 0;
  std::vector<TimingSample> samples;
  Processor processor;
  std::optional<model::Profile> profile;
  double pmu_count = 0;  // What an emulated cycle counter made of the profiled call.
};

// Puts the variants through `request`, which lacks only their names. A variant that crashes or
// hangs the runner is blamed, and the others start again without it.
std::map<std::string, Outcome> RunVariants(const Target& target, const std::string& request,
                                           std::vector<std::string> variants,
                                           double patience_seconds);

// The same for a run that is over. If it ended in `failure`, only a wrong result still stands.
std::map<std::string, Outcome> ReplayVariants(const std::vector<nlohmann::json>& messages,
                                              const std::vector<std::string>& variants,
                                              const std::optional<std::string>& failure);

}  // namespace slotbench::cli
