// The gate: what became of each row between two runs.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "harness/cli/errors.h"
#include "harness/results/row.h"
#include "harness/results/rules.h"

namespace slotbench::results {

// The gravest first.
enum class Outcome : uint8_t {
  kBroken,  // Wrong, failed, or no longer checked.
  kVanished,
  kRegressed,
  kAccepted,
  kImproved,
  kInconclusive,
  kNew,
  kSame,
};

constexpr bool Fails(Outcome outcome) { return outcome <= Outcome::kRegressed; }

struct Finding {
  const Row* row;  // The new one, if there is one.
  Outcome outcome;
  std::string figure;  // Its name; empty if the finding is about the row as a whole.
  double before = 0;
  double after = 0;
  std::string remark;
};

struct Comparison {
  std::vector<Finding> findings;   // One for a row's counts, and one for its timing.
  std::vector<std::string> notes;  // How the two runs differ, apart from their code.

  cli::ExitStatus Status() const;
};

// For each timed row of the new run, its time over the old build's in each paired round.
using PairedRatios = std::map<const Row*, std::vector<double>>;

// The result points into both runs.
Comparison Compare(const Results& old_run, const Results& new_run, const Rules& rules,
                   double threshold_percent, const PairedRatios& paired = {});

}  // namespace slotbench::results
