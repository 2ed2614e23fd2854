// Results in other tools' formats.
#pragma once

#include <string>

#include "harness/results/row.h"

namespace slotbench::results {

// Times per call. Modelled cycles become time at their machine's clock, and say so.
std::string GoogleBenchmarkJson(const Results& results);

// Cycles per unit, for github-action-benchmark's `customSmallerIsBetter`.
std::string ActionBenchmarkJson(const Results& results);

// Every row, with or without figures.
std::string ResultsCsv(const Results& results);

}  // namespace slotbench::results
