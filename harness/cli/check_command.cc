#include <fmt/core.h>

#include "harness/cli/commands.h"
#include "harness/cli/job_pool.h"
#include "harness/cli/process.h"
#include "harness/cli/text_table.h"
#include "harness/cli/verdicts.h"

namespace slotbench::cli {
namespace {

std::string ReplayCommand(const Selection& selection, const Job& job, const std::string& variant,
                          uint64_t seed) {
  std::string command = "slotbench check";
  const auto add = [&](std::string_view option, const std::string& value) {
    if (!value.empty()) command += fmt::format(" --{} {}", option, ShellWord(value));
  };
  add("suite", selection.suite.string());
  add("kernel", job.kernel.name);
  add("variant", variant);
  add("target", job.target.name);
  add("board", selection.board);
  add("device", selection.device.url);
  add("device-dir", selection.device.directory);
  for (const std::string& option : selection.device.ssh_options) {
    command += " --ssh-option=" + ShellWord(option);
  }
  add("size", selection.size);
  for (const auto& [name, value] : job.settings) add("set", fmt::format("{}={}", name, value));
  return fmt::format("{} --seed {} --cases 1", command, seed);
}

void AddRow(const Selection& selection, const Job& job, const std::string& variant,
            const Outcome& outcome, TextTable& table) {
  const std::vector<std::string> cells{job.kernel.name, variant, job.target.name};
  if (outcome.verdict == Verdict::kExact) {
    table.Add(cells, fmt::format("exact in {} case{}", outcome.exact_runs,
                                 outcome.exact_runs == 1 ? "" : "s"));
  } else if (StatusOf(outcome.verdict) == ExitStatus::kSuccess) {
    table.Add(cells, "not applicable to any case tried");
  } else {
    table.Add(cells,
              fmt::format("{} at {}: {}", outcome.verdict == Verdict::kWrong ? "WRONG" : "FAILED",
                          outcome.last_case.Describe(), outcome.reason));
    if (const auto seed = outcome.last_case.seed) {
      table.Add({}, "    replay: " + ReplayCommand(selection, job, variant, *seed));
    }
  }
}

void DropUncheckable(Plan& plan) {
  const bool had_jobs = !plan.jobs.empty();
  for (Job& job : plan.jobs) {
    std::erase_if(job.kernel.variants,
                  [](const VariantInfo& variant) { return variant.peer || !variant.checked; });
  }
  std::erase_if(plan.jobs, [](const Job& job) { return job.kernel.variants.empty(); });
  if (had_jobs && plan.jobs.empty()) {
    throw UsageError("nothing to check: peers and unchecked variants are only timed, by `run`");
  }
}

}  // namespace

ExitStatus Check(const CheckOptions& options) {
  const Selection& selection = options.selection;
  const Size size = selection.size.empty() ? Size{0, 0} : ParseSize(selection.size);
  Plan plan = MakePlan(selection);
  DropUncheckable(plan);

  const std::string request = fmt::format("command check\nsize {} {}\nseeds {} {}\n", size.width,
                                          size.height, options.seed, options.cases);
  std::vector<std::map<std::string, Outcome>> outcomes(plan.jobs.size());
  ForEachJob(plan.jobs, false, [&](size_t index) {
    const Job& job = plan.jobs[index];
    outcomes[index] = RunVariants(job.target, job.Request() + request, job.VariantNames(),
                                  PatienceSeconds(selection, size));
  });

  TextTable table("lll");
  ExitStatus status = ExitStatus::kSuccess;
  for (size_t i = 0; i < plan.jobs.size(); ++i) {
    for (const std::string& variant : plan.jobs[i].VariantNames()) {
      AddRow(selection, plan.jobs[i], variant, outcomes[i].at(variant), table);
      status = Worse(status, StatusOf(outcomes[i].at(variant).verdict));
    }
  }
  fmt::print("{}", table.Render());
  return Worse(status, ReportUnavailable(plan));
}

}  // namespace slotbench::cli
