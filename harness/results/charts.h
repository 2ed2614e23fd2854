// The report's charts, each as a <figure> whose canvas carries its Chart.js configuration.
// Measured figures are solid and blue, and modelled ones hollow and orange.
#pragma once

#include <string>
#include <vector>

#include "harness/results/findings.h"
#include "harness/results/row.h"

namespace slotbench::results {

using RowList = std::vector<const Row*>;

// Each is empty if there is nothing to draw.

// For the rows of one kernel in one place: cycles, with the bound and the formula.
std::string CyclesChart(const RowList& rows);

// How busy each set of slots is.
std::string SlotsChart(const Row& row);

// Each peer's cycles over those of our fastest variant beside it.
std::string PeersChart(const Results& results);

// For the rows of one kernel in one place: their cycles in each run, against the first run that has
// them.
std::string HistoryChart(const RowList& rows, const std::vector<Results>& runs);

std::string PlotChart(const Table& table, const Plot& plot);

}  // namespace slotbench::results
