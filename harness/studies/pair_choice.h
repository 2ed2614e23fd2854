// The thesis's ways to choose a descriptor's tests (its section 2.4.2). A sample has a bit for each
// candidate, and a choice is an order of them, so that any start of it is the choice of that
// length.
#pragma once

#include <slotbench/brisk.h>

#include <array>
#include <vector>

#include "kernels/coding/statistics.h"

namespace slotbench::studies {

// All 1770.
std::vector<PointPair> EveryPair();

// BRISK's own, the shortest first.
std::vector<PointPair> ShortestPairs(int length);

// The greatest variance among the tests that correlate little with all those taken so far. The
// limit starts at 0.2, and rises by 0.05 whenever none is left under it.
std::vector<int> ChooseUncorrelated(const coding::BitSample& sample, int length);

// Two descriptors of the same point of a scene.
using MatchingPatches = std::array<const uint8_t*, 2>;

// For each test, the mutual information in bits between its results on matching patches, less that
// on patches that do not match. Those are the same ones, each with another's partner.
std::vector<double> MatchingScores(const std::vector<MatchingPatches>& matches, int bits);

// The greatest alpha * score - (1 - alpha) * H(test | the last test). An alpha of 1 is the
// matching-based way, and 0 the coding-based.
std::vector<int> ChooseByBlend(const coding::BitSample& sample, const std::vector<double>& scores,
                               double alpha, int length);

}  // namespace slotbench::studies
