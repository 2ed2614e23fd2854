#include "harness/cli/runner_session.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cycle_model/profile_json.h"
#include "harness/cli/json_input.h"
#include "targets/message.h"

namespace slotbench::cli {
namespace {

// The range keeps every product and quotient of them finite, and above 0.
double Measured(const nlohmann::json& timing, const char* key) {
  return Number(timing.at(key), key, 1e-18, 1e18);
}

// With no operating system there are only cycles.
TimingSample SampleOf(const nlohmann::json& timing, bool has_clock) {
  TimingSample sample;
  if (has_clock) {
    sample.seconds = Measured(timing, "seconds");
    sample.hertz = Measured(timing, "hertz");
    sample.reported_hertz = Number(timing.value("reported_hertz", 0.0), "reported_hertz", 0, 1e18);
  }
  if (!has_clock || timing.contains("cycles")) sample.cycles = Measured(timing, "cycles");
  return sample;
}

// Follows one runner's messages.
class Listener {
 public:
  void operator()(const std::string& event, const nlohmann::json& message) {
    if (event == "case") {
      case_ = {};
      if (message.contains("seed")) case_.seed = message["seed"].get<uint64_t>();
      Enter("", "declaring the case");
    } else if (event == "declared") {
      case_.width = message.value("width", 0);
      case_.height = message.value("height", 0);
      case_.params = message.at("params");
      case_.unit = message.at("unit");
      case_.units = message.at("units");
      case_.tolerance = message.value("tolerance", "");
    } else if (event == "reference") {
      Enter("", "in the reference");
    } else if (event == "variant") {
      Enter(message.at("variant"), "");
    } else if (!variant_.empty()) {
      Note(event, message, outcomes_[variant_]);
    }
  }

  // What stands after the runner has failed: the wrong results, and those of `variants` that the
  // failure is due to, which is the one that was running or else all.
  std::map<std::string, Outcome> Blame(const std::vector<std::string>& variants,
                                       const std::string& failure) const {
    const bool one_was_running = std::ranges::count(variants, variant_) != 0;
    std::map<std::string, Outcome> blamed = outcomes_;
    std::erase_if(blamed,
                  [](const auto& entry) { return entry.second.verdict != Verdict::kWrong; });
    for (const std::string& variant : variants) {
      if (blamed.contains(variant) || (one_was_running && variant != variant_)) continue;
      Outcome& outcome = blamed[variant];
      outcome.verdict = Verdict::kFailed;
      outcome.reason = stage_.empty() ? failure : fmt::format("{}, {}", failure, stage_);
      outcome.last_case = case_;
    }
    return blamed;
  }

  std::map<std::string, Outcome>& outcomes() { return outcomes_; }

  // Fails those of `variants` that `outcomes` lacks.
  void FailTheRest(const std::vector<std::string>& variants,
                   std::map<std::string, Outcome>& outcomes) const {
    for (const std::string& variant : variants) {
      if (outcomes.contains(variant)) continue;
      Outcome& outcome = outcomes[variant];
      outcome.verdict = Verdict::kFailed;
      outcome.reason = "the run ended before its samples were complete";
      outcome.last_case = case_;
    }
  }

 private:
  void Enter(std::string variant, std::string stage) {
    variant_ = std::move(variant);
    stage_ = std::move(stage);
  }

  void Note(const std::string& event, const nlohmann::json& message, Outcome& outcome) {
    outcome.last_case = event == "done" ? outcome.last_case : case_;
    if (event == "timing") {
      if (!has_clock_) has_clock_ = message.contains("seconds");
      outcome.samples.push_back(SampleOf(message, *has_clock_));
      outcome.processor = {message.value("cpu", ""), std::nullopt, message.value("governor", "")};
      if (message.contains("core")) {
        outcome.processor.core = WholeNumber(message["core"], "core", -1, 1 << 20);
      }
    } else if (event == "profile") {
      outcome.profile = model::ProfileFromJson(message);
    } else if (event == "pmu") {
      outcome.pmu_count = message.at("count");
    } else if (event == "exact") {
      outcome.verdict = Verdict::kExact;
      outcome.reason.clear();
      ++outcome.exact_runs;
    } else if (event == "unchecked") {
      outcome.verdict = Verdict::kUnchecked;
    } else if (event == "wrong") {
      outcome.verdict = Verdict::kWrong;
      outcome.reason = message.at("reason");
    } else if (event == "skipped" && outcome.verdict == Verdict::kSkipped) {
      outcome.reason = message.at("reason");
    }
  }

  CaseInfo case_;
  std::optional<bool> has_clock_;  // As the first sample shows.
  std::string variant_;
  std::string stage_ = "before it began";
  std::map<std::string, Outcome> outcomes_;
};

}  // namespace

std::string VariantsRequest(const std::vector<std::string>& variants) {
  return fmt::format("variant {}\n", fmt::join(variants, "\nvariant "));
}

nlohmann::json ParseMessage(std::string_view text) {
  nlohmann::json message = ParseJson(text);
  if (message.at("event") != "timing") RequireNoFractions(message);
  return message;
}

std::optional<std::string> Converse(
    const Target& target, const std::string& request, double patience_seconds,
    const std::function<void(const std::string&, const nlohmann::json&)>& on_message) {
  bool done = false;
  const auto on_line = [&](std::string_view line) {
    if (!line.starts_with(kMessageMark)) return false;
    const nlohmann::json message = ParseMessage(line.substr(kMessageMark.size()));
    const std::string event = message.at("event");
    done = event == "done";
    on_message(event, message);
    return true;
  };
  try {
    // The frames in it may be large, so it is made in one piece.
    std::string input = fmt::format("level {}\n", target.level);
    constexpr std::string_view kEnd = "end\n";
    input.reserve(input.size() + request.size() + kEnd.size());
    input.append(request).append(kEnd);
    if (auto failure = target.launch(target, input, patience_seconds, on_line)) return failure;
  } catch (const nlohmann::json::exception&) {
    return "sent a damaged message";
  } catch (const BadJson& fault) {
    return fmt::format("sent a damaged message: {}", fault.what());
  }
  if (!done) return "exited before it had finished";
  return std::nullopt;
}

std::string CaseInfo::Describe() const {
  std::vector<std::string> words;
  if (width > 0) words.push_back(fmt::format("{}x{}", width, height));
  for (const auto& [name, value] : params) words.push_back(fmt::format("{}={}", name, value));
  return fmt::format("{}", fmt::join(words, " "));
}

std::map<std::string, Outcome> RunVariants(const Target& target, const std::string& request,
                                           std::vector<std::string> variants,
                                           double patience_seconds) {
  std::map<std::string, Outcome> outcomes;
  while (!variants.empty()) {
    Listener listener;
    const auto failure =
        Converse(target, VariantsRequest(variants) + request, patience_seconds, std::ref(listener));
    if (!failure) {
      outcomes.merge(listener.outcomes());
      listener.FailTheRest(variants, outcomes);
      break;
    }
    outcomes.merge(listener.Blame(variants, *failure));
    std::erase_if(variants, [&](const std::string& name) { return outcomes.contains(name); });
  }
  return outcomes;
}

std::map<std::string, Outcome> ReplayVariants(const std::vector<nlohmann::json>& messages,
                                              const std::vector<std::string>& variants,
                                              const std::optional<std::string>& failure) {
  Listener listener;
  for (const nlohmann::json& message : messages) listener(message.at("event"), message);
  auto outcomes = failure ? listener.Blame(variants, *failure) : listener.outcomes();
  listener.FailTheRest(variants, outcomes);
  return outcomes;
}

}  // namespace slotbench::cli
