// One row of results. docs/results.md describes the fields as they appear in JSON.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cycle_model/machine.h"
#include "harness/cli/measurement.h"

namespace slotbench::cli {

// All figures are per unit of work.

struct TimedFigures {
  double cycles;
  bool counted;   // The cycles come from a hardware counter, and not from time and the clock.
  double spread;  // How far the median sample is above the fastest, as a fraction.
  int samples;
  Processor processor;
  // These are 0 where they are not known.
  double nanoseconds;     // Of the fastest sample.
  double hertz;           // The core's clock during the run, as measured,
  double reported_hertz;  // and as Linux gave it.
  std::optional<std::array<double, 2>> clock_moved;  // Between these, in hertz.
};

struct ModelledFigures {
  std::string machine;
  std::string machine_hash;
  double instructions;
  std::array<double, model::kOpClassNames.size()> ops;
  double formula;
  double bound;
  std::string bottleneck;
  std::optional<double> cycles;  // Unless the machine runs out of order.
  std::string schedule;          // The policy, where the model chose the order.
  std::optional<bool> fits;      // If the machine moves data by DMA.
  double memory_bytes;
  std::optional<double> megahertz;
  std::map<std::string, double> slots = {};  // The cycles that each set of slots is busy.
  std::vector<std::string> loops = {};       // The hottest, unless of a reference or a peer.
};

struct Record {
  std::string kernel;
  std::string variant;
  std::string target;
  std::string device;  // Empty for this machine.
  std::string isa;     // Empty for a peer, which chooses its own.
  CaseInfo case_info;
  Verdict verdict = Verdict::kSkipped;
  std::string reason;
  std::optional<TimedFigures> timed;
  std::optional<ModelledFigures> modelled;
  double pmu_count = 0;
  std::optional<double> watts;

  // Measured cycles where there are any, and otherwise modelled ones.
  std::optional<double> Cycles() const {
    if (timed) return timed->cycles;
    return modelled ? modelled->cycles : std::nullopt;
  }
};

// A row for each variant and machine. A variant that is wrong gets no figures.
std::vector<Record> MakeRecords(const Measurement& measurement, model::Policy policy);

}  // namespace slotbench::cli
