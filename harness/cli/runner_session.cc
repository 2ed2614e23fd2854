#include "harness/cli/runner_session.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cycle_model/profile_json.h"
#include "harness/cli/process.h"
#include "targets/message.h"

namespace slotbench::cli {
namespace {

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
    } else if (event == "reference") {
      Enter("", "in the reference");
    } else if (event == "variant") {
      Enter(message.at("variant"), "");
    } else if (!variant_.empty()) {
      Note(event, message, outcomes_[variant_]);
    }
  }

  // Those of `variants` that the runner's failure is due to: the one that was running, or else all.
  std::map<std::string, Outcome> Blame(const std::vector<std::string>& variants,
                                       const std::string& failure) const {
    std::map<std::string, Outcome> blamed;
    for (const std::string& variant : variants) {
      if (!variant_.empty() && variant != variant_) continue;
      Outcome& outcome = blamed[variant];
      outcome.verdict = Verdict::kFailed;
      outcome.reason = stage_.empty() ? failure : fmt::format("{}, {}", failure, stage_);
      outcome.last_case = case_;
    }
    return blamed;
  }

  std::map<std::string, Outcome>& outcomes() { return outcomes_; }

 private:
  void Enter(std::string variant, std::string stage) {
    variant_ = std::move(variant);
    stage_ = std::move(stage);
  }

  void Note(const std::string& event, const nlohmann::json& message, Outcome& outcome) const {
    outcome.last_case = event == "done" ? outcome.last_case : case_;
    if (event == "timing") {
      outcome.samples.push_back({message.at("seconds"), message.at("hertz"), std::nullopt});
      if (message.contains("cycles"))
        outcome.samples.back().cycles = message["cycles"].get<double>();
    } else if (event == "profile") {
      outcome.profile = model::ProfileFromJson(message);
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
  std::string variant_;
  std::string stage_ = "before it began";
  std::map<std::string, Outcome> outcomes_;
};

}  // namespace

std::optional<std::string> Converse(
    const Target& target, const std::string& request, double patience_seconds,
    const std::function<void(const std::string&, const nlohmann::json&)>& on_message) {
  bool done = false;
  const auto on_line = [&](std::string_view line) {
    if (!line.starts_with(kMessageMark)) return false;
    const nlohmann::json message = nlohmann::json::parse(line.substr(kMessageMark.size()));
    const std::string event = message.at("event");
    done = event == "done";
    on_message(event, message);
    return true;
  };
  std::vector<std::string> command = target.launcher;
  command.push_back(target.runner);
  try {
    const std::string input = fmt::format("level {}\n{}end\n", target.level, request);
    if (auto failure = RunProcess(command, input, patience_seconds, on_line)) return failure;
  } catch (const nlohmann::json::exception&) {
    return "sent a damaged message";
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
    const std::string names = fmt::format("variant {}\n", fmt::join(variants, "\nvariant "));
    const auto failure = Converse(target, names + request, patience_seconds, std::ref(listener));
    if (!failure) {
      outcomes.merge(listener.outcomes());
      break;
    }
    std::erase_if(listener.outcomes(),
                  [](const auto& entry) { return entry.second.verdict != Verdict::kWrong; });
    outcomes.merge(listener.outcomes());
    outcomes.merge(listener.Blame(variants, *failure));
    if (std::erase_if(variants, [&](const std::string& name) { return outcomes.contains(name); }) ==
        0) {
      break;
    }
  }
  return outcomes;
}

}  // namespace slotbench::cli
