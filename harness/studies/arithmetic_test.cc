// The studies' sums, against examples that can be worked on paper.

#include <doctest/doctest.h>

#include "harness/cli/energy.h"
#include "harness/studies/curves.h"
#include "harness/studies/least_costs.h"
#include "harness/studies/rate_model.h"
#include "harness/studies/retrieval.h"

namespace slotbench::studies {
namespace {

using doctest::Approx;

TEST_CASE("average precision is the mean of the precision at each right answer") {
  // The ranking is right, wrong, right, wrong, wrong, right.
  CHECK(AveragePrecision({9, 2, 7}, {8, 3, 5}) == Approx((1.0 / 1 + 2.0 / 3 + 3.0 / 6) / 3));
  CHECK(AveragePrecision({5, 6}, {1, 2}) == 1);
  // Knowing nothing earns no luck from the order of the files.
  CHECK(AveragePrecision({0, 0}, {0, 0, 0}) == Approx((1.0 / 4 + 2.0 / 5) / 2));
}

// Ten keypoints, each with a descriptor of its own. The first `in_place` lie as the query's do, the
// next are scattered, and only `shared` have the query's descriptors at all.
Features Arrangement(int shared, int in_place) {
  Features features;
  features.descriptor_bytes = 20;
  for (int i = 0; i < 10; ++i) {
    const int moved = i < in_place ? i : 17 * i + 5;
    features.keypoints.push_back({.x = static_cast<float>(moved * moved * 37 % 401),
                                  .y = static_cast<float>(moved * moved * moved * 53 % 307)});
    features.descriptors.resize(features.descriptors.size() + 20);
    features.descriptors[20 * i + (i < shared ? i : 10 + i)] = 0xFF;
  }
  return features;
}

TEST_CASE("images are ranked by inliers, not by matches") {
  RetrievalSet set;
  set.answers = {{.relevant = {1, 2}, .ignored = {0}}};
  // After the query itself: 9 inliers, 6, then wrong images with 7, and with 10 scattered matches.
  const std::vector database{Arrangement(10, 10), Arrangement(9, 9), Arrangement(6, 6),
                             Arrangement(7, 7), Arrangement(10, 0)};
  const auto precisions = Retrieve(set, database, {database[0]}, {10, 3}, 0.8F);
  CHECK(precisions[0][0] == Approx((1.0 / 1 + 2.0 / 3) / 2));
  // With three keypoints, all four images tie.
  CHECK(precisions[1][0] == Approx((1.0 / 3 + 2.0 / 4) / 2));
}

TEST_CASE("the rate model recovers the parameters that made its points") {
  const RateModel truth{.slope = 1e-4, .alpha = 0.1, .beta = -0.004, .gamma = -4, .delta = 0.9};
  std::vector<RatePoint> points;
  for (const int keypoints : {10, 20, 40}) {
    for (const double rate : {2e3, 3e3, 4e3, 1e4, 2e4}) {
      points.push_back({keypoints, 0, 0, rate, truth.Map(keypoints, rate)});
    }
  }
  const RateModel fit = FitRateModel(points);
  CHECK(fit.RootMeanSquareError(points) < 0.001);
  CHECK(fit.slope / truth.slope == Approx(1).epsilon(0.01));
  CHECK(fit.gamma == Approx(truth.gamma));
  // At 6,800 bits and 20 keypoints both pieces are 0.7.
  CHECK(truth.BestKeypoints(6800).value() == Approx(20));
  CHECK_FALSE(RateModel{.slope = 1, .beta = 1, .gamma = -1}.BestKeypoints(100));
}

TEST_CASE("two curves cross where their lines do") {
  const std::vector<Lead> leads = FindLeads({{0, 1}, {4, 9}}, {{1, 6}, {3, 6}, {6, 6}});
  REQUIRE(leads.size() == 4);
  const auto is = [](const Lead& lead, double to, int winner, bool opposed) {
    return lead.to == Approx(to) && lead.winner == winner && lead.opposed == opposed;
  };
  CHECK(is(leads[0], 1, 0, false));
  CHECK(is(leads[1], 2.5, 0, true));
  CHECK(is(leads[2], 4, 1, true));
  CHECK(is(leads[3], 6, 1, false));
}

TEST_CASE("a setting that costs more and reaches less is never chosen") {
  const Curve curve = CheapestToReach({{0.8, 30}, {0.5, 40}, {0.4, 10}});
  CHECK(ValueAt(curve, 0.1) == 10);
  CHECK(ValueAt(curve, 0.5).value() == Approx(15));
  CHECK_FALSE(ValueAt(curve, 0.9));
}

TEST_CASE("a cost that wraps beats a better one") {
  // The left image is black and the edges repeat. At disparity 0 a window sees both right pixels;
  // at 31 it sees only the brighter, and costs 441 x 149, which wraps to 173.
  const cli::ImagePair pair{cli::GreyImage::Blank(2, 1), {2, 1, {149, 140}}};
  const LeastCosts least = FindLeastCosts(pair, {32, 21});
  CHECK(least.sorted == std::vector{21 * (10 * 149 + 11 * 140), 21 * (11 * 149 + 10 * 140)});
  CHECK(least.overflowing == 2);
  CHECK(least.wrong_wrapped == 2);
  CHECK(least.wrong_saturated == 0);
}

TEST_CASE("energy is a frame's cycles, over the clock, times the power") {
  cli::Record record;
  record.case_info.units = 1000;
  record.modelled = cli::ModelledFigures{};
  record.modelled->cycles = 250;
  CHECK_FALSE(SecondsPerFrame(record));
  record.modelled->megahertz = 500;
  CHECK(SecondsPerFrame(record).value() == Approx(0.0005).scale(0));
  CHECK_FALSE(JoulesPerFrame(record));
  record.watts = 2.1;
  CHECK(JoulesPerFrame(record).value() == Approx(0.00105).scale(0));
}

}  // namespace
}  // namespace slotbench::studies
