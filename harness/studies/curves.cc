#include "harness/studies/curves.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace slotbench::studies {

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
  std::vector<Lead> leads;
  const auto add = [&](const Lead& lead) {
    if (lead.from == lead.to) return;
    if (!leads.empty() && leads.back().winner == lead.winner &&
        leads.back().opposed == lead.opposed) {
      leads.back().to = lead.to;
    } else {
      leads.push_back(lead);
    }
  };
  std::set<double> corners;
  for (const Curve* curve : {&first, &second}) {
    for (const CurvePoint& point : *curve) corners.insert(point.x);
  }
  const std::vector<double> xs(corners.begin(), corners.end());
  for (size_t i = 1; i < xs.size(); ++i) {
    const double from = xs[i - 1];
    const double to = xs[i];
    const auto spans = [&](const Curve& curve) {
      return ValueAt(curve, from) && ValueAt(curve, to);
    };
    if (spans(first) != spans(second)) add({from, to, spans(first) ? 0 : 1, false});
    if (!spans(first) || !spans(second)) continue;
    const double gap_from = *ValueAt(first, from) - *ValueAt(second, from);
    const double gap_to = *ValueAt(first, to) - *ValueAt(second, to);
    if (gap_from * gap_to < 0) {
      const double crossing = std::lerp(from, to, gap_from / (gap_from - gap_to));
      add({from, crossing, gap_from > 0 ? 1 : 0, true});
      add({crossing, to, gap_to > 0 ? 1 : 0, true});
    } else {
      add({from, to, gap_from + gap_to > 0 ? 1 : 0, true});
    }
  }
  return leads;
}

}  // namespace slotbench::studies
