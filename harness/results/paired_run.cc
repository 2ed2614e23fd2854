#include "harness/results/paired_run.h"

#include <algorithm>

#include "harness/cli/job_pool.h"
#include "harness/cli/results_file.h"
#include "harness/cli/verdicts.h"
#include "harness/results/timed_change.h"

namespace slotbench::results {
namespace {

// Few samples, so that the two turns of a round lie close together in time.
constexpr std::string_view kShortTurn = "samples 3\n";

// One build, and what is needed to time it again.
class Build {
 public:
  Build(const std::filesystem::path& suite, cli::MeasureOptions options) {
    options.selection.suite = suite;
    measurement_ = cli::Measure(options);
    const cli::Frames frames = cli::LoadFrames(options.files, options.selection.size);
    request_ = std::string("command run\nforce\n").append(kShortTurn) + frames.Request();
    patience_ =
        cli::PatienceSeconds(options.selection, {frames.images[0].width, frames.images[0].height});
    results_ = ParseResults(ResultsJson(measurement_, MakeRecords(measurement_, options.policy)),
                            suite.string());
  }

  const Results& results() const { return results_; }
  const std::vector<cli::Job>& jobs() const { return measurement_.plan.jobs; }

  // The fastest sample of each variant that gave any.
  std::map<std::string, double> Time(const cli::Job& like,
                                     const std::vector<std::string>& variants) const {
    const cli::Job& job = *std::ranges::find_if(jobs(), [&](const cli::Job& own) {
      return own.kernel.name == like.kernel.name && own.target.name == like.target.name;
    });
    std::map<std::string, double> fastest;
    for (const auto& [variant, outcome] :
         RunVariants(job.target, job.Request() + request_, variants, patience_)) {
      for (const cli::TimingSample& sample : outcome.samples) {
        const double time = sample.seconds > 0 ? sample.seconds : *sample.cycles;
        double& least = fastest.try_emplace(variant, time).first->second;
        least = std::min(least, time);
      }
    }
    return fastest;
  }

 private:
  cli::Measurement measurement_;
  std::string request_;
  double patience_ = 0;
  Results results_;
};

// The rows of a job that both builds have timed. Peers are not gated, and plain references are
// slow and not what is shipped.
std::vector<const Row*> RowsToPair(const cli::Job& job, const Results& old_run,
                                   const Results& new_run) {
  std::vector<const Row*> rows;
  for (const Row& row : new_run.rows) {
    if (row.kernel != job.kernel.name || row.target != job.target.name || !row.timing) continue;
    const auto variant =
        std::ranges::find(job.kernel.variants, row.variant, &cli::VariantInfo::name);
    const Row* before = old_run.FindSameJob(row);
    if (!variant->peer && !variant->plain && before != nullptr && before->timing) {
      rows.push_back(&row);
    }
  }
  return rows;
}

}  // namespace

PairedRun::PairedRun(const std::filesystem::path& old_suite, const std::filesystem::path& new_suite,
                     const cli::MeasureOptions& options) {
  const Build old_build(old_suite, options);
  const Build new_build(new_suite, options);
  old_run = old_build.results();
  new_run = new_build.results();
  std::vector<cli::Job> timed = new_build.jobs();
  std::erase_if(timed, [](const cli::Job& job) { return !job.target.timed; });
  cli::ForEachJob(timed, true, [&](size_t index) {
    const cli::Job& job = timed[index];
    const std::vector<const Row*> rows = RowsToPair(job, old_run, new_run);
    std::vector<std::string> variants;
    for (const Row* row : rows) {
      if (std::ranges::count(variants, row->variant) == 0) variants.push_back(row->variant);
    }
    for (int round = 0; round < kPairedRounds && !rows.empty(); ++round) {
      // Each goes first in turn, so that a drift favours neither.
      std::array<std::map<std::string, double>, 2> times;
      for (const int side : {round % 2, 1 - round % 2}) {
        times[side] = (side == 0 ? old_build : new_build).Time(job, variants);
      }
      for (const Row* row : rows) {
        if (!times[0].contains(row->variant) || !times[1].contains(row->variant)) continue;
        ratios[row].push_back(times[1][row->variant] / times[0][row->variant]);
      }
    }
  });
}

}  // namespace slotbench::results
