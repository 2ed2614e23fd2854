#include <fmt/core.h>

#include "cycle_model/machine_file.h"
#include "harness/cli/commands.h"
#include "harness/cli/files.h"
#include "harness/cli/installation.h"
#include "harness/cli/job_pool.h"
#include "harness/cli/results_file.h"
#include "harness/cli/results_table.h"
#include "harness/cli/verdicts.h"

namespace slotbench::cli {
namespace {

// One image serves only the kernels that need no second.
void DropStereoJobs(const Selection& selection, Plan& plan) {
  const auto needs_pair = [](const Job& job) { return job.kernel.needs_pair; };
  const auto first = std::ranges::find_if(plan.jobs, needs_pair);
  if (first == plan.jobs.end()) return;
  if (!selection.kernels.empty() || std::ranges::all_of(plan.jobs, needs_pair)) {
    throw UsageError(fmt::format("{} needs two images; give --left and --right in place of --image",
                                 first->kernel.name));
  }
  std::erase_if(plan.jobs, needs_pair);
}

std::map<std::string, model::Machine> ReadMachines(const Plan& plan) {
  std::map<std::string, model::Machine> machines;
  for (const Job& job : plan.jobs) {
    const std::string& name = job.target.machine;
    if (name.empty() || machines.contains(name)) continue;
    machines[name] = model::ReadMachine(MachinesDirectory() / (name + ".toml"));
  }
  return machines;
}

}  // namespace

ExitStatus Run(const RunOptions& options) {
  const Selection& selection = options.selection;
  if (!options.json.empty()) RequireWritable(options.json);
  Plan plan = MakePlan(selection);
  const Frames frames = LoadFrames(options.files, selection.size);
  if (frames.images.size() == 1) DropStereoJobs(selection, plan);
  const auto machines = ReadMachines(plan);

  const std::string request = fmt::format(
      "command run\n{}{}", selection.variants.empty() ? "" : "force\n", frames.Request());
  const double patience =
      PatienceSeconds(selection, {frames.images[0].width, frames.images[0].height});
  std::vector<std::vector<Record>> by_job(plan.jobs.size());
  ForEachJob(plan.jobs, true, [&](size_t index) {
    const Job& job = plan.jobs[index];
    const auto outcomes =
        RunVariants(job.target, job.Request() + request, job.VariantNames(), patience);
    const auto machine = machines.find(job.target.machine);
    by_job[index] =
        MakeRecords(job, outcomes, machine == machines.end() ? nullptr : &machine->second);
  });

  std::vector<Record> records;
  for (const std::vector<Record>& some : by_job)
    records.insert(records.end(), some.begin(), some.end());
  fmt::print("{}", ResultsTable(records));
  ExitStatus status = ReportUnavailable(plan);
  for (const Record& record : records) status = Worse(status, StatusOf(record.verdict));
  if (!options.json.empty())
    WriteFile(options.json, ResultsJson(plan, frames.description, records));
  return status;
}

}  // namespace slotbench::cli
