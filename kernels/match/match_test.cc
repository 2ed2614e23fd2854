#include <slotbench/match.h>
#include <slotbench/threads.h>

#include "kernels/reference/features.h"
#include "kernels/testing.h"

namespace slotbench::testing {
namespace {

using Triples = std::vector<std::array<int, 3>>;

Triples AsTriples(const std::vector<Match>& matches) {
  Triples triples;
  for (const auto [query, train, distance] : matches) triples.push_back({query, train, distance});
  return triples;
}

Triples Matches(DescriptorRows query, DescriptorRows train, MatchOptions options) {
  std::vector<Match> matches(1);
  REQUIRE(HammingMatcher(options, ThreadPool(3)).FindMatches(query, train, matches).ok());
  return AsTriples(matches);
}

std::array<int, 4> AsArray(NearestTwo two) {
  return {two.first.index, two.first.distance, two.second.index, two.second.distance};
}

TEST_CASE("the ratio test and the cross-check, on paper") {
  TestImage<uint8_t> query(1, 4);
  query.pixels = {0b0000'0001, 0b0000'0000, 0b0000'0011, 0b1111'1110};
  TestImage<uint8_t> train(1, 3);
  train.pixels = {0b0000'0000, 0b0000'1111, 0b1111'1111};
  CHECK(Matches(query.view(), train.view(), {0, false}) ==
        Triples{{0, 0, 1}, {1, 0, 0}, {2, 0, 2}, {3, 2, 1}});
  CHECK(Matches(query.view(), train.view(), {1, false}) ==
        Triples{{0, 0, 1}, {1, 0, 0}, {3, 2, 1}});
  CHECK(Matches(query.view(), train.view(), {0.25, false}) == Triples{{1, 0, 0}, {3, 2, 1}});
  CHECK(Matches(query.view(), train.view(), {0, true}) == Triples{{1, 0, 0}, {3, 2, 1}});
  CHECK(Matches(query.view(), train.view().Crop(0, 2, 1, 1), {0.1F, true}) == Triples{{3, 0, 1}});
  CHECK(Matches(query.view(), {}, {0, true}).empty());
  CHECK(Matches({}, train.view(), {}).empty());
}

TEST_CASE("neighbours and matches equal the reference's") {
  struct Size {
    int bytes;
    int queries;
    int trains;
  };
  // Around the lengths at which the adders gain a level, and counts that cross blocks and spans.
  // The last five are searched pair by pair.
  for (const auto [bytes, queries, trains] : {Size{1, 9, 9000},
                                              {4, 300, 100},
                                              {5, 40, 129},
                                              {32, 9, 4097},
                                              {61, 33, 500},
                                              {64, 150, 513},
                                              {65, 40, 255},
                                              {256, 40, 511},
                                              {3, 70, 1},
                                              {8, 3, 4000},
                                              {31, 20, 31},
                                              {512, 7, 50},
                                              {1025, 3, 40}}) {
    for (const uint32_t step : {1, 255}) {
      INFO(bytes, " bytes, step ", step);
      TestImage<uint8_t> query = Noise(bytes, queries, 1, step);
      TestImage<uint8_t> train = Noise(bytes, trains, 2, step);
      std::fill_n(query.view().Row(0), bytes, 0);
      std::fill_n(query.view().Row(1), bytes, 255);
      std::fill_n(train.view().Row(trains / 2), bytes, step == 1 ? 0 : 255);
      std::copy_n(query.view().Row(2), bytes, train.view().Row(0));
      const MatchOptions options{step == 1 ? 0.97F : 0, true};
      std::vector<Match> wanted_matches;
      reference::FindMatches(query.view(), train.upside_down(), options, wanted_matches);
      std::vector<std::array<int, 4>> wanted(queries);
      for (int i = 0; i < queries; ++i) {
        wanted[i] = AsArray(reference::FindNearestTwo(query.view().Row(i), train.upside_down()));
      }
      ForEachInstructionSet([&] {
        std::vector<NearestTwo> nearest;
        REQUIRE(HammingMatcher().FindNearestTwo(query.view(), train.upside_down(), nearest).ok());
        CHECK(std::ranges::equal(nearest, wanted, {}, AsArray));
        CHECK(Matches(query.view(), train.upside_down(), options) == AsTriples(wanted_matches));
      });
    }
  }
}

TEST_CASE("the longest descriptors can differ in every bit") {
  TestImage<uint8_t> rows(kMaxDescriptorBytes, 2, 0);
  std::fill_n(rows.view().Row(1), rows.width, 255);
  std::vector<NearestTwo> nearest;
  REQUIRE(HammingMatcher().FindNearestTwo(rows.view(), rows.view(), nearest).ok());
  CHECK(AsArray(nearest[0]) == std::array{0, 0, 1, 8 * kMaxDescriptorBytes});
  CHECK(AsArray(nearest[1]) == std::array{1, 0, 0, 8 * kMaxDescriptorBytes});
}

TEST_CASE("the matcher refuses bad arguments, and writes nothing") {
  TestImage<uint8_t> rows(kMaxDescriptorBytes + 1, 1);
  const DescriptorRows eight = rows.view().Crop(0, 0, 8, 1);
  std::vector<Match> matches(3);
  CHECK_FALSE(HammingMatcher().FindMatches(rows.view(), rows.view(), matches).ok());
  CHECK_FALSE(HammingMatcher().FindMatches(eight, eight.Crop(0, 0, 7, 1), matches).ok());
  CHECK_FALSE(HammingMatcher().FindMatches(eight, {nullptr, 8, 1, 8}, matches).ok());
  CHECK_FALSE(HammingMatcher({.ratio = 1.5}).FindMatches(eight, eight, matches).ok());
  CHECK(matches.size() == 3);
}

}  // namespace
}  // namespace slotbench::testing
