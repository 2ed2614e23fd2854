#include <fmt/core.h>

#include "harness/cli/commands.h"
#include "harness/cli/files.h"
#include "harness/cli/results_file.h"
#include "harness/cli/results_table.h"
#include "harness/cli/verdicts.h"

namespace slotbench::cli {

ExitStatus Present(const Measurement& measurement, const RunOptions& options) {
  std::vector<Record> records = MakeRecords(measurement, options.measure.policy);
  for (Record& record : records) record.watts = options.watts ? options.watts : record.watts;
  fmt::print("{}", ResultsTable(records));
  ExitStatus status = ReportUnavailable(measurement.plan);
  for (const Record& record : records) status = Worse(status, StatusOf(record.verdict));
  if (!options.json.empty()) {
    WriteFile(options.json, ResultsJson(measurement, records));
  }
  return status;
}

ExitStatus Run(const RunOptions& options) {
  const FrameFiles& files = options.measure.files;
  RequireOutputs({options.json}, {files.image, files.left, files.right});
  return Present(Measure(options.measure), options);
}

}  // namespace slotbench::cli
