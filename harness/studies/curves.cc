#include "harness/studies/curves.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace slotbench::studies {
namespace {

// Between two neighbouring corners, where both curves are straight.
std::vector<Lead> LeadsBetween(const Curve& first, const Curve& second, double from, double to) {
  const auto spans = [&](const Curve& curve) { return ValueAt(curve, from) && ValueAt(curve, to); };
  if (!spans(first) && !spans(second)) return {};
  if (spans(first) != spans(second)) return {{from, to, int{spans(second)}, false}};
  const double gap_from = *ValueAt(first, from) - *ValueAt(second, from);
  const double gap_to = *ValueAt(first, to) - *ValueAt(second, to);
  if (gap_from * gap_to >= 0) return {{from, to, int{gap_from + gap_to > 0}, true}};
  const double crossing = std::lerp(from, to, gap_from / (gap_from - gap_to));
  return {{from, crossing, int{gap_from > 0}, true}, {crossing, to, int{gap_to > 0}, true}};
}

}  // namespace

std::optional<double> ValueAt(const Curve& curve, double x) {
  const auto after = std::ranges::lower_bound(curve, x, {}, &CurvePoint::x);
  if (after == curve.end()) return std::nullopt;
  if (after->x == x) return after->y;
  if (after == curve.begin()) return std::nullopt;
  const CurvePoint& before = after[-1];
  return std::lerp(before.y, after->y, (x - before.x) / (after->x - before.x));
}

Curve CheapestToReach(std::vector<CurvePoint> points) {
  std::ranges::sort(points, {}, [](CurvePoint point) { return std::pair(point.y, -point.x); });
  Curve curve;
  for (const CurvePoint& point : points) {
    if (curve.empty()) curve.push_back({0, point.y});
    if (point.x > curve.back().x) curve.push_back(point);
  }
  return curve;
}

std::vector<Lead> FindLeads(const Curve& first, const Curve& second) {
  std::set<double> corners;
  for (const Curve* curve : {&first, &second}) {
    for (const CurvePoint& point : *curve) corners.insert(point.x);
  }
  const std::vector<double> xs(corners.begin(), corners.end());
  std::vector<Lead> leads;
  for (size_t i = 1; i < xs.size(); ++i) {
    for (const Lead& lead : LeadsBetween(first, second, xs[i - 1], xs[i])) {
      if (!leads.empty() && leads.back().winner == lead.winner &&
          leads.back().opposed == lead.opposed) {
        leads.back().to = lead.to;
      } else {
        leads.push_back(lead);
      }
    }
  }
  return leads;
}

}  // namespace slotbench::studies
