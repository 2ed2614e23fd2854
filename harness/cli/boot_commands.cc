// `boot-image` and `read-log`. The image carries notes on its run, which the runner prints, so a
// log can be read with nothing else at hand.

#include <fmt/core.h>

#include "harness/cli/board.h"
#include "harness/cli/commands.h"
#include "harness/cli/files.h"
#include "harness/cli/job_pool.h"
#include "harness/cli/json_input.h"
#include "harness/cli/uart_log.h"
#include "harness/cli/verdicts.h"
#include "targets/bare/log_format.h"

namespace slotbench::cli {
namespace {

// In ASCII, which every terminal captures as it is.
std::string NoteLine(const nlohmann::ordered_json& note) {
  return fmt::format("note {}\n",
                     note.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace));
}

std::string Notes(const Work& work, const Board& board) {
  const Target& target = work.plan.jobs[0].target;
  const GreyImage& frame = work.frames.images[0];
  std::string notes = NoteLine({{"suite", work.plan.suite.name},
                                {"jobs", work.plan.jobs.size()},
                                {"commit", work.plan.suite.commit},
                                {"target", target.name},
                                {"board", board.name},
                                {"isa", work.plan.jobs[0].isa},
                                {"compiler", work.plan.compilers.at(target.name)},
                                {"runner", bare::Checksum(BareRunner(target))},
                                {"input", work.frames.description},
                                {"size", fmt::format("{}x{}", frame.width, frame.height)},
                                {"frames", bare::Checksum(work.frames.Request())}});
  for (const Job& job : work.plan.jobs) {
    std::vector<std::string> plain;
    for (const VariantInfo& variant : job.kernel.variants) {
      if (variant.plain) plain.push_back(variant.name);
    }
    notes += NoteLine({{"kernel", job.kernel.name},
                       {"variants", job.VariantNames()},
                       {"plain", plain},
                       {"settings", job.settings}});
  }
  return notes;
}

// Models the very code and pixels that the board measured. Returns why not, if they are not here.
std::optional<std::string> AddForecasts(const nlohmann::json& run, const MeasureOptions& options,
                                        Measurement& measurement) {
  const Machines machines(options.machines);
  const Suite suite = OpenSuite(options.selection.suite);
  const auto target =
      std::ranges::find(suite.targets, run.at("target").get<std::string>(), &Target::name);
  if (target == suite.targets.end() || !target->unavailable.empty() ||
      run.at("runner") != bare::Checksum(BareRunner(*target))) {
    return "the image was made from another build of the suite (see --suite)";
  }
  const std::string frames = LoadFrames(options.files, run.at("size")).Request();
  if (run.at("frames") != bare::Checksum(frames)) {
    return fmt::format("its input was {} (see --image, --left and --right)", measurement.input);
  }
  std::vector<Job> jobs = measurement.plan.jobs;
  for (Job& job : jobs) job.target = *target;
  const double patience = PatienceSeconds(options.selection, ParseSize(run.at("size")));
  ForEachJob(jobs, false, [&](size_t index) {
    Job job = jobs[index];
    job.target.device = run.at("board");
    AddProfiles(job, machines, job.Request() + "command run\nforce\n" + frames, patience,
                measurement.results[index]);
  });
  return std::nullopt;
}

}  // namespace

ExitStatus BootImage(const MeasureOptions& options, const std::filesystem::path& image) {
  const Board board = ReadBoard(options.selection.board);
  RequireWritable(image);
  // The runner lists its kernels under QEMU, on its usual board.
  MeasureOptions emulated = options;
  Suite suite = OpenSuite(options.selection.suite);
  emulated.selection.targets = {BareTarget(suite).name};
  emulated.selection.board.clear();
  const Work work = PlanWork(emulated, Machines({}));
  if (!work.plan.unavailable.empty()) return ReportUnavailable(work.plan);
  const std::vector<Job>& jobs = work.plan.jobs;
  if (jobs.empty()) throw UsageError("the suite has no kernels");

  std::string requests = Notes(work, board) + work.frames.Request();
  for (size_t i = 0; i < jobs.size(); ++i) {
    requests += NoteLine({{"index", i}}) + work.request + jobs[i].Request() +
                VariantsRequest(jobs[i].VariantNames()) +
                (i + 1 < jobs.size() ? "next\n" : "end\n");
  }
  const std::string bytes = MakeImage(jobs[0].target, board, requests);
  WriteFile(image, bytes);
  fmt::print(stderr,
             "Wrote {} ({} KB). Load it at {:#x} and jump there, with the UART being captured.\n",
             image.string(), (bytes.size() + 1023) / 1024, board.address);
  return ExitStatus::kSuccess;
}

ExitStatus ReadLog(const std::filesystem::path& log, const RunOptions& options) {
  constexpr size_t kMaxLogBytes = 256 << 20;
  if (!options.json.empty()) RequireWritable(options.json);
  try {
    const UartLog parsed = ParseUartLog(ReadFile(log, kMaxLogBytes), log.string());
    Measurement measurement = ReplayLog(parsed);
    if (const auto reason = AddForecasts(parsed.notes[0], options.measure, measurement)) {
      fmt::print(stderr, "slotbench: there are no modelled figures, since {}\n", *reason);
    }
    return Present(measurement, options);
  } catch (const nlohmann::json::exception&) {
    throw UsageError(fmt::format("{} is from another version of slotbench", log.string()));
  } catch (const BadJson& fault) {
    throw UsageError(fmt::format("{} has a damaged message: {}", log.string(), fault.what()));
  }
}

}  // namespace slotbench::cli
