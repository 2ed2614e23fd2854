#include "harness/cli/uart_log.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "harness/cli/errors.h"
#include "harness/cli/json_input.h"
#include "targets/bare/log_format.h"
#include "targets/message.h"

namespace slotbench::cli {
namespace {

class LogReader {
 public:
  explicit LogReader(std::string name) : name_(std::move(name)) {}

  void Read(std::string_view line, size_t number) {
    if (const size_t at = line.find(bare::kErrorMark); at != std::string_view::npos) {
      if (job_ != nullptr) job_->failure = line.substr(at + bare::kErrorMark.size());
      return;
    }
    const size_t at = line.find(kMessageMark);
    if (at == std::string_view::npos) return;
    const std::optional<nlohmann::json> message = Verify(line.substr(at));
    if (!message && !HasAllNotes()) {
      throw UsageError(fmt::format("{}:{}: the description of the run is damaged; capture it again",
                                   name_, number));
    }
    if (message) {
      Take(*message);
    } else if (job_ != nullptr) {
      job_->failure = fmt::format("the log is damaged at line {}", number);
      job_->messages.resize(std::min(job_->messages.size(), kUpToTheCase));
      job_ = nullptr;
    }
  }

  UartLog Finish() && {
    if (!HasAllNotes()) throw UsageError(name_ + " ends before the run has begun");
    log_.jobs.resize(log_.notes.size() - 1);
    return std::move(log_);
  }

 private:
  // "ready", "case" and "declared". With no more, no one variant is blamed for the damage.
  static constexpr size_t kUpToTheCase = 3;

  bool HasAllNotes() const {
    return !log_.notes.empty() && log_.notes.size() > log_.notes[0].at("jobs").get<size_t>();
  }

  // The sum goes on from the one that the line claims, so that damage does not spread.
  std::optional<nlohmann::json> Verify(std::string_view line) {
    const size_t end = line.rfind(bare::kChecksumMark);
    if (end == std::string_view::npos) return std::nullopt;
    const uint32_t found = bare::Checksum(line.substr(0, end), sum_);
    const std::string_view digits = line.substr(end + bare::kChecksumMark.size(), 8);
    std::from_chars(digits.data(), digits.data() + digits.size(), sum_, 16);
    // Two lines that have run together have the right sum.
    const std::string_view json = line.substr(kMessageMark.size(), end - kMessageMark.size());
    if (found != sum_ || !nlohmann::json::accept(json)) return std::nullopt;
    return ParseMessage(json);
  }

  void Take(const nlohmann::json& message) {
    if (!HasAllNotes()) {
      RequireNoFractions(message);
      log_.notes.push_back(message.at("note"));
    } else if (message.at("event") == "note") {
      // Only a boot whose start was not captured can go back.
      const size_t index = message.at("note").value("index", size_t{0});
      ended_ = ended_ || index < log_.jobs.size() || index + 1 >= log_.notes.size();
      if (!ended_) log_.jobs.resize(index + 1);
      job_ = ended_ ? nullptr : &log_.jobs.back();
      if (job_ != nullptr) job_->failure = "the log ends here";
    } else if (job_ != nullptr && message.at("event") == "done") {
      job_->failure.reset();
      job_ = nullptr;
    } else if (job_ != nullptr) {
      job_->messages.push_back(message);
    }
  }

  std::string name_;
  UartLog log_;
  LoggedJob* job_ = nullptr;  // The one whose messages are arriving.
  bool ended_ = false;
  uint32_t sum_ = bare::kFirstChecksum;
};

}  // namespace

UartLog ParseUartLog(std::string text, const std::string& name) {
  std::erase(text, '\0');  // What a terminal receives while a board is being reset.
  const size_t start = text.rfind(fmt::format(R"({}{{"note":{{"suite":)", kMessageMark));
  if (start == std::string::npos) {
    throw UsageError(name + " lacks the start of a run; begin to capture before the image starts");
  }
  LogReader reader(name);
  auto number = static_cast<size_t>(1 + std::count(text.data(), &text[start], '\n'));
  for (size_t at = start; at < text.size();) {
    const size_t end = std::min(text.find_first_of("\r\n", at), text.size());
    reader.Read(std::string_view(text).substr(at, end - at), number);
    number += static_cast<size_t>(text[end] == '\n');
    at = end + 1;
  }
  return std::move(reader).Finish();
}

Measurement ReplayLog(const UartLog& log) {
  const nlohmann::json& run = log.notes[0];
  Measurement measurement;
  measurement.input = run.at("input");
  measurement.plan.suite = {run.at("suite"), run.at("commit"), {}};
  measurement.plan.compilers[run.at("target")] = run.at("compiler");
  for (size_t i = 0; i < log.jobs.size(); ++i) {
    const nlohmann::json& note = log.notes[i + 1];
    Job& job = measurement.plan.jobs.emplace_back();
    job.target.name = run.at("target");
    job.target.device = run.at("board");
    job.isa = run.at("isa");
    job.kernel.name = note.at("kernel");
    job.settings = note.at("settings");
    const std::vector<std::string> plain = note.at("plain");
    for (const std::string name : note.at("variants")) {
      job.kernel.variants.push_back({.name = name, .plain = std::ranges::count(plain, name) != 0});
    }
    measurement.results.push_back(
        {ReplayVariants(log.jobs[i].messages, job.VariantNames(), log.jobs[i].failure), {}});
  }
  return measurement;
}

}  // namespace slotbench::cli
