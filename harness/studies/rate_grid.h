// MAP and bits per image when a camera sends its M strongest keypoints with D bits each.
#pragma once

#include "harness/studies/rate_model.h"
#include "harness/studies/retrieval.h"

namespace slotbench::studies {

struct RateGrid {
  RetrievalSet set;
  BriskOptions brisk;              // With the longest descriptors, and the database's keypoints.
  std::vector<Features> database;  // Described so.
  std::vector<RatePoint> points;   // By keypoints, and then by bits.

  // The points that beat all of a lower rate, in order of rate.
  std::vector<RatePoint> Envelope() const;

  std::vector<std::string> Context(const Options& options) const;
};

// It is measured once in a session.
const RateGrid& RatesOf(Session& session);

}  // namespace slotbench::studies
