// Runs the chosen kernels on their targets: the part that `run` and `explain` share.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "cycle_model/scheduler.h"
#include "harness/cli/frames.h"
#include "harness/cli/machines.h"
#include "harness/cli/plan.h"
#include "harness/cli/runner_session.h"

namespace slotbench::cli {

struct MeasureOptions {
  Selection selection;
  FrameFiles files;
  std::vector<std::string> machines;
  model::Policy policy = model::Policy::kPipelined;
};

struct JobResult {
  std::map<std::string, Outcome> outcomes;  // By variant.
  std::vector<model::Machine> machines;
};

struct Measurement {
  Plan plan;
  std::string input;
  std::vector<JobResult> results;  // One for each job of the plan.
  std::string input_hash = {};     // Of the pixels, if they are at hand.
};

// What is to be measured.
struct Work {
  Plan plan;
  Frames frames;
  std::string request;  // The lines that every job's request has, but for the frames.
};

Work PlanWork(const MeasureOptions& options, const Machines& machines);

// Chooses the machines for a job that has been timed, and if there are any, runs it again under its
// profiler.
void AddProfiles(const Job& job, const Machines& machines, const std::string& request,
                 double patience_seconds, JobResult& result);

Measurement Measure(const MeasureOptions& options);

}  // namespace slotbench::cli
