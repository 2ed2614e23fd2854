// Costs kernels on one target, by the same runners, checks and model as `slotbench run`.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "harness/cli/errors.h"
#include "harness/cli/record.h"
#include "harness/studies/study.h"

namespace slotbench::studies {

using Settings = std::map<std::string, int>;

struct Experiment {
  std::string kernel;
  std::vector<std::string> variants;
  Settings settings;
  const cli::Frames* frames = nullptr;
  cli::Conditions conditions = {};
};

// An experiment's rows, by variant.
using Costs = std::map<std::string, cli::Record>;

// The kernels that only the studies need.
std::filesystem::path StudySuite();

class Bench {
 public:
  // The target is `usual_target` unless the options name one, or a device or a machine.
  Bench(const Options& options, const std::string& usual_target,
        const std::filesystem::path& suite = {});

  // Every variant gives figures, or there is a Failure. Timed experiments take turns for
  // several rounds, so that they can be compared with each other.
  std::vector<Costs> Run(const std::vector<Experiment>& experiments);

  // One round, whose rows may have no figures.
  std::vector<Costs> Try(const std::vector<Experiment>& experiments);

  const cli::Plan& plan() const { return plan_; }
  const cli::Target& target() const { return plan_.jobs[0].target; }
  bool modelled() const { return !target().timed; }

  // These tell of what has been run so far.
  double Watts() const;
  std::string Describe() const;  // Such as "armv7: modelled cycles of cortex-a8 at 500 MHz".

 private:
  cli::Job JobOf(const Experiment& experiment) const;
  std::vector<Costs> RunRounds(const std::vector<Experiment>& experiments, int rounds);

  Options options_;
  cli::Machines machines_;
  cli::Plan plan_;
  cli::Record last_;  // That had figures.
};

// Of a row that has figures. A frame is one call of the kernel.
double CyclesPerUnit(const cli::Record& record);
double CyclesPerFrame(const cli::Record& record);
double Seconds(const cli::Record& record);

}  // namespace slotbench::studies
