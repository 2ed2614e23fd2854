// The thesis's section 2.5: how many keypoints, of how many bits, make the most of a budget.

#include <fmt/core.h>

#include <cmath>

#include "harness/studies/rate_grid.h"

namespace slotbench::studies {
namespace {

// The longest descriptor that `keypoints` can have within the budget.
Cell LongestWithin(double budget, double keypoints, const std::vector<RatePoint>& points) {
  Cell longest;
  for (const RatePoint& point : points) {
    const bool fits = keypoints * point.rate <= budget * point.sent;
    if (point.keypoints == points.back().keypoints && fits) longest = point.bits;
  }
  return longest;
}

std::vector<Cell> Allocate(double budget, const RateGrid& grid, const RateModel& model) {
  std::vector<Cell> row(7);
  row[0] = budget;
  for (const RatePoint& best : grid.Envelope()) {
    if (best.rate <= budget) row = {budget, best.keypoints, best.bits, best.map, {}, {}, {}};
  }
  if (const std::optional<double> best = model.BestKeypoints(budget)) {
    const double keypoints = std::clamp<double>(std::round(*best), 1, grid.points.back().keypoints);
    row[4] = static_cast<int>(keypoints);
    row[5] = LongestWithin(budget, keypoints, grid.points);
    row[6] = std::clamp(model.Map(keypoints, budget), 0.0, 1.0);
  }
  return row;
}

}  // namespace

Findings StudyRate(Session& session) {
  const Options& options = session.options;
  const RateGrid& grid = RatesOf(session);
  const RateModel model = FitRateModel(grid.points);
  Table curves{"curves",
               "MAP against bits per image, for the M strongest keypoints with D bits each",
               {"M", "D", "keypoints sent", "bits per image", "MAP", "fitted MAP"},
               {{"bits per image", {"MAP"}, "MAP", {"M"}, true},
                {"bits per image", {"fitted MAP"}, "fitted MAP", {"M"}, true}}};
  for (const RatePoint& at : grid.points) {
    curves.rows.push_back({at.keypoints, at.bits, at.sent, at.rate, at.map,
                           std::clamp(model.Map(at.keypoints, at.rate), 0.0, 1.0)});
  }
  Table budgets{"budgets",
                "The best M and D for a budget: of those measured, and by the thesis's fit",
                {"bits per image", "M", "D", "MAP", "fitted M", "fitted D", "fitted MAP"},
                {{"bits per image", {"M", "fitted M"}, "keypoints", {}, true, true}}};
  Findings findings;
  const std::vector<double> usual{2e3, 5e3, 1e4, 2e4, 5e4, 1e5, 2e5, 5e5};
  for (const double budget : options.budgets.empty() ? usual : options.budgets) {
    const std::vector<Cell>& row = budgets.rows.emplace_back(Allocate(budget, grid, model));
    if (options.budgets.empty()) continue;
    findings.conclusions.push_back(
        CellNumber(row[1])
            ? fmt::format("For {} bits, send {} keypoints of {} bits: MAP {}.", budget,
                          CellText(row[1]), CellText(row[2]), CellText(row[3]))
            : fmt::format("Nothing that was measured fits in {} bits.", budget));
  }
  findings.context = grid.Context(options);
  findings.tables = {curves, budgets};
  findings.conclusions.push_back(
      fmt::format("The fit is MAP = min({:.3g} rate {:+.3g} {:+.3g} M, {:.3g} {:+.3g} / M), with "
                  "an RMS error of "
                  "{:.3f}.",
                  model.slope, model.alpha, model.beta, model.delta, model.gamma,
                  model.RootMeanSquareError(grid.points)));
  return findings;
}

}  // namespace slotbench::studies
