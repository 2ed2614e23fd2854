#include "harness/cli/uart_log.h"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <random>

#include "harness/cli/errors.h"
#include "targets/bare/log_format.h"

namespace slotbench::cli {
namespace {

// Of three jobs, each with one sample.
std::string SmallLog() {
  std::vector<std::string> messages{R"({"note":{"suite":"s","jobs":3},"event":"note"})"};
  messages.resize(4, R"({"note":{},"event":"note"})");
  for (int job = 0; job < 3; ++job) {
    messages.push_back(fmt::format(R"({{"note":{{"index":{}}},"event":"note"}})", job));
    messages.push_back(fmt::format(R"({{"cycles":{}234,"event":"timing"}})", job + 1));
    messages.emplace_back(R"({"event":"done"})");
  }
  std::string log = "U-Boot\r\n";
  uint32_t sum = bare::kFirstChecksum;
  for (const std::string& message : messages) {
    sum = bare::Checksum("@slotbench " + message, sum);
    log += fmt::format("@slotbench {} #{:08x}\r\n", message, sum);
  }
  return log;
}

TEST_CASE("the checksum is FNV-1a") { CHECK(bare::Checksum("foobar") == 0xBF9CF968); }

TEST_CASE("whatever a cable loses or garbles, a job is either right or failed") {
  const std::string log = SmallLog();
  const UartLog clean = ParseUartLog(log, "clean");
  REQUIRE(clean.jobs.size() == 3);
  CHECK(clean.jobs[2].messages.at(0)["cycles"] == 3234);
  std::mt19937 random(1);
  int partly_kept = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    std::string damaged = log;
    const size_t at = random() % log.size();
    const size_t lost = random() % 2 == 0 ? 1 : random() % 100;
    damaged.replace(at, lost, random() % 2, static_cast<char>(random()));
    CAPTURE(damaged);
    try {
      const UartLog read = ParseUartLog(damaged, "damaged");
      REQUIRE(read.jobs.size() == 3);
      int kept = 0;
      for (size_t job = 0; job < 3; ++job) {
        if (read.jobs[job].failure) continue;
        REQUIRE(read.jobs[job].messages == clean.jobs[job].messages);
        ++kept;
      }
      partly_kept += static_cast<int>(kept == 1 || kept == 2);
    } catch (const UsageError&) {
      REQUIRE(at < log.find("index"));  // Only the notes at the start are indispensable.
    }
  }
  CHECK(partly_kept > 500);
}

}  // namespace
}  // namespace slotbench::cli
