// Measures two builds of a suite in one run, their timed runners taking turns.
#pragma once

#include <filesystem>

#include "harness/cli/measurement.h"
#include "harness/results/comparison.h"

namespace slotbench::results {

// It points into itself, and so stays where it is made.
struct PairedRun {
  PairedRun(const std::filesystem::path& old_suite, const std::filesystem::path& new_suite,
            const cli::MeasureOptions& options);
  PairedRun(const PairedRun&) = delete;
  PairedRun& operator=(const PairedRun&) = delete;

  Results old_run;
  Results new_run;
  PairedRatios ratios;
};

}  // namespace slotbench::results
