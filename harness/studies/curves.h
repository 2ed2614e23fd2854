// Compares two costs that are known at a few points each.
#pragma once

#include <optional>
#include <vector>

namespace slotbench::studies {

struct CurvePoint {
  double x;
  double y;
};

// Straight between its points, whose x rises. It has no value outside them.
using Curve = std::vector<CurvePoint>;

std::optional<double> ValueAt(const Curve& curve, double x);

// The least y that reaches each x from 0 up, of points in any order.
Curve CheapestToReach(std::vector<CurvePoint> points);

struct Lead {
  double from;
  double to;
  int winner;    // 0 or 1: the curve with the lesser y,
  bool opposed;  // or the only one that has a value.
};

// In order of x. Where two neighbours are both opposed, the curves cross.
std::vector<Lead> FindLeads(const Curve& first, const Curve& second);

}  // namespace slotbench::studies
