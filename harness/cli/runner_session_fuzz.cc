// Whatever a runner prints, each of its variants gets a row, and the model costs its profiles.

#include <cassert>
#include <ranges>

#include "cycle_model/machine_file.h"
#include "harness/cli/installation.h"
#include "harness/cli/results_file.h"
#include "harness/cli/results_table.h"

namespace slotbench::cli {

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  static const std::vector kMachines{model::ReadMachine("ev6x", MachinesDirectory()),
                                     model::ReadMachine("cortex-a8", MachinesDirectory()),
                                     model::ReadMachine("zen3", MachinesDirectory())};
  Measurement measurement;
  Job& job = measurement.plan.jobs.emplace_back();
  job.kernel.variants = {{.name = "reference", .plain = true}, {.name = "tuned"}};
  job.target.launch = [&](const Target&, std::string_view, double, const LineReader& on_line) {
    for (const auto line : std::views::split(std::string_view(data, size), '\n')) {
      on_line({line.begin(), line.end()});
    }
    return std::nullopt;
  };

  for (const KernelInfo& kernel : AskCatalogue(job.target).kernels) {
    for (const ParameterInfo& parameter : kernel.parameters) assert(parameter.step > 0);
  }
  measurement.results.push_back({RunVariants(job.target, "", job.VariantNames(), 1), kMachines});
  const std::vector<Record> records = MakeRecords(measurement, model::Policy::kPipelined);
  assert(records.size() >= job.kernel.variants.size());
  ResultsTable(records);
  // That is how a figure which is not finite would be written.
  assert(ResultsJson(measurement, records).find("\": null") == std::string::npos);
  return 0;
}

}  // namespace slotbench::cli
