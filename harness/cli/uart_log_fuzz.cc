// Any capture is either refused or gives a table and a result file.

#include <fmt/core.h>

#include <cassert>
#include <sstream>

#include "harness/cli/errors.h"
#include "harness/cli/json_input.h"
#include "harness/cli/results_file.h"
#include "harness/cli/results_table.h"
#include "harness/cli/uart_log.h"
#include "targets/bare/log_format.h"
#include "targets/message.h"

namespace slotbench::cli {
namespace {

// No changed message would pass its checksum, so those of the second reading are made right.
std::string WithRightChecksums(const std::string& text) {
  std::istringstream lines(text);
  std::string mended;
  uint32_t sum = bare::kFirstChecksum;
  for (std::string line; std::getline(lines, line); mended += line + '\n') {
    if (!line.starts_with(kMessageMark)) continue;
    line.resize(std::min(line.rfind(bare::kChecksumMark), line.size()));
    sum = bare::Checksum(line, sum);
    line += fmt::format("{}{:08x}", bare::kChecksumMark, sum);
  }
  return mended;
}

void ReadCapture(const std::string& text) {
  Measurement measurement;
  try {
    measurement = ReplayLog(ParseUartLog(text, "input"));
  } catch (const UsageError&) {
    return;
  } catch (const BadJson&) {
    return;
  } catch (const nlohmann::json::exception&) {
    return;
  }
  const std::vector<Record> records = MakeRecords(measurement, model::Policy::kPipelined);
  ResultsTable(records);
  // That is how a figure which is not finite would be written.
  assert(ResultsJson(measurement, records).find("\": null") == std::string::npos);
}

}  // namespace
}  // namespace slotbench::cli

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  slotbench::cli::ReadCapture({data, size});
  slotbench::cli::ReadCapture(slotbench::cli::WithRightChecksums({data, size}));
  return 0;
}
