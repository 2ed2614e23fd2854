// The program behind `slotbench study`. It is apart from the command, which then starts without
// loading OpenCV.

#include <fmt/core.h>

#include <opencv2/core/utility.hpp>

#include "harness/cli/measure_arguments.h"
#include "harness/cli/program.h"
#include "harness/studies/output.h"
#include "harness/studies/study.h"
#include "harness/tools/feature_arguments.h"

namespace slotbench::studies {
namespace {

using cli::AddOption;

// The groups of options that a study takes.
enum Uses : uint8_t { kTarget = 1, kEnergy = 2, kRetrieval = 4, kBudget = 8, kBrisk = 16 };

struct Study {
  const char* name;
  Findings (*run)(Session&);
  int uses;
  const char* summary;
};

constexpr std::array kPapersStudies{
    Study{"stereo", StudyStereo, kTarget, "Ways to sum a window, and the range of its costs"},
    Study{"brisk", StudyBrisk, kTarget, "BRISK's stages, and the gain of six optimisations"},
    Study{"retrieval", StudyRetrieval, kRetrieval, "Mean average precision, beside cv::BRISK"},
    Study{"pairs", StudyPairs, kBrisk, "Five ways to choose BRISK's pairs, as pair files"},
    Study{"coding", StudyCoding, kTarget | kEnergy | kBrisk, "What coding descriptors saves"},
    Study{"rate", StudyRate, kRetrieval | kBudget, "The best keypoints and bits for a budget"},
    Study{"energy", StudyEnergy, kTarget | kEnergy | kRetrieval, "Sending a JPEG or features"},
};

constexpr Study kSweep{"sweep", StudySweep, kTarget, "Rank the cases in which kernels are slow"};

void AddSweepOptions(CLI::App& command, Options& options) {
  cli::AddKernels(command, options.measure.selection);
  AddOption(command, "--suite", "DIR", options.suites,
            "A suite; repeat it for another compiler's (default: the built-in one)")
      ->allow_extra_args(false);
  AddOption(command, "--largest", "WxH", options.largest,
            "No frame has more pixels (default: 8K if timed, else VGA)");
}

void AddRetrievalOptions(CLI::App& command, Options& options) {
  AddOption(command, "--queries", "DIR", options.queries,
            "A separate set of queries (default: each image in turn)")
      ->needs("data");
  AddOption(command, "--max-queries", "N", options.most_queries, "Use only so many, evenly spread")
      ->check(CLI::Range(1, std::numeric_limits<int>::max()).description(""));
  AddOption(command, "--ratio", "X", options.ratio, "The ratio test, up to 1 (default: 0.8)");
}

CLI::App& AddStudy(CLI::App& app, const char* name, const char* summary, int uses,
                   Options& options) {
  CLI::App& command = *app.add_subcommand(name, summary);
  AddOption(command, "data", "DIR", options.data, "Your images (default: generated scenes)");
  AddOption(command, "-o,--output", "DIR", options.output,
            "The folder for the JSON, the CSV and studies.html (default: studies)");
  command.add_flag("--quick", options.quick, "Few points and small frames, for a first look");
  if ((uses & kTarget) != 0) {
    cli::AddTargets(command, options.measure.selection);
    command.get_option("--target")->description("Where kernels are costed");
    cli::AddDevice(command, options.measure.selection);
    cli::AddMachines(command, options.measure);
  }
  if ((uses & kEnergy) != 0) {
    cli::AddPower(command, options.watts);
    AddOption(command, "--radio", "MICROJOULES", options.radio_microjoules,
              "The cost of sending a bit (default: 2.6)")
        ->check(cli::FiniteNumber(true));
  }
  if ((uses & kRetrieval) != 0) AddRetrievalOptions(command, options);
  if ((uses & (kRetrieval | kBrisk)) != 0) tools::AddBriskOptions(command, options.brisk);
  if ((uses & kBudget) != 0) {
    AddOption(command, "--budget", "BITS", options.budgets, "Bits for each image; repeatable")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(cli::FiniteNumber(true));
  }
  return command;
}

void Declare(CLI::App& app, cli::ExitStatus& /*status*/) {
  cv::setNumThreads(0);  // The studies share out whole images.
  const auto session = std::make_shared<Session>();
  const auto run = [session](const Study& study) {
    PrepareOutput(session->options.output, study.name);
    Publish(session->options.output, study.name, study.run(*session));
  };
  int all_uses = 0;
  for (const Study& study : kPapersStudies) {
    AddStudy(app, study.name, study.summary, study.uses, session->options).callback([=] {
      run(study);
    });
    all_uses |= study.uses;
  }
  AddStudy(app, "all", "Each of the above", all_uses, session->options).callback([=] {
    for (const Study& study : kPapersStudies) run(study);
  });

  CLI::App& sweep = AddStudy(app, kSweep.name, kSweep.summary, kSweep.uses, session->options);
  AddSweepOptions(sweep, session->options);
  sweep.callback([=] { run(kSweep); });
}

}  // namespace
}  // namespace slotbench::studies

int main(int argc, char** argv) {
  return slotbench::cli::RunProgram(
      {"slotbench study", "Repeats the source papers' experiments, on your images and your board.",
       slotbench::studies::Declare},
      argc, argv);
}
