// Finds a runner's messages in what was captured from a UART. targets/bare/log_format.h has their
// form; anything may come before and after them, and any kind of line ending between.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "harness/cli/measurement.h"

namespace slotbench::cli {

// The answer to one request.
struct LoggedJob {
  std::vector<nlohmann::json> messages;
  std::optional<std::string> failure = "the log does not have it";
};

// The first request of a boot image begins with a note on the run, which has "suite" and the number
// of "jobs", and then has a note on each job. Each request has a note of its job's "index".
struct UartLog {
  std::vector<nlohmann::json> notes;  // On the run, and then on each job.
  std::vector<LoggedJob> jobs;
};

// Of the last boot in `text`. Damage fails only the job that it is in; where it leaves no run to
// speak of, it is a UsageError that calls the log `name`.
UartLog ParseUartLog(std::string text, const std::string& name);

// What the board measured. For sound lines of another form, both throw as ParseMessage does.
Measurement ReplayLog(const UartLog& log);

}  // namespace slotbench::cli
