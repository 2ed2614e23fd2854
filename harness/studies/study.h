// A study turns its options into findings, which the command prints, stores and draws.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "harness/cli/measurement.h"
#include "harness/results/findings.h"
#include "harness/tools/feature_commands.h"

namespace slotbench::studies {

using results::Cell;
using results::CellNumber;
using results::CellOf;
using results::CellText;
using results::Findings;
using results::Table;

struct Options {
  std::filesystem::path data;  // Empty for generated scenes.
  std::filesystem::path output = "studies";
  bool quick = false;

  cli::MeasureOptions measure;
  std::optional<double> watts;
  double radio_microjoules = 2.6;  // For each bit.

  std::filesystem::path queries;
  std::optional<int> most_queries;
  tools::BriskArguments brisk;
  float ratio = MatchOptions().ratio;
  std::vector<double> budgets;  // In bits.

  std::vector<std::filesystem::path> suites;
  std::string largest;  // WxH

  // `full`, or its stand-in for a quick run.
  template <typename T>
  std::vector<T> Points(const std::vector<T>& full, const std::vector<T>& few) const {
    return quick ? few : full;
  }
};

// Those of `steps` below `most`, and that.
inline std::vector<int> UpTo(int most, std::vector<int> steps) {
  std::erase_if(steps, [=](int step) { return step >= most; });
  steps.push_back(most);
  return steps;
}

struct RateGrid;

// What the studies of one command share.
struct Session {
  Options options;
  std::shared_ptr<const RateGrid> rates;  // Once one of them has measured it.
};

Findings StudyStereo(Session& session);
Findings StudyBrisk(Session& session);
Findings StudyRetrieval(Session& session);
Findings StudyPairs(Session& session);
Findings StudyCoding(Session& session);
Findings StudyRate(Session& session);
Findings StudyEnergy(Session& session);
Findings StudySweep(Session& session);

}  // namespace slotbench::studies
