#include "harness/studies/pair_choice.h"

#include <doctest/doctest.h>

#include <span>

namespace slotbench::studies {
namespace {

TEST_CASE("each way of choosing takes what it should") {
  // Tests 0, 1 and 3 are even, and 1 is a copy of 0. Test 2 is 1 in a quarter of the patches, all
  // of which have test 0 set. Test 3 is independent of the others.
  const std::array<uint8_t, 8> first{0b0000, 0b1000, 0b0000, 0b1000,
                                     0b0011, 0b1011, 0b0111, 0b1111};
  const coding::BitSample sample({first.data(), 1, 8, 1}, 4);
  CHECK(ChooseUncorrelated(sample, 4) == std::vector{0, 3, 2, 1});

  // In the matching patches tests 0 and 1 are noise, and the others are the same. Four patches on,
  // where nothing matches, test 3 is also the same, so it earns nothing.
  const std::array<uint8_t, 8> second{0b0000, 0b1000, 0b0011, 0b1011,
                                      0b0000, 0b1000, 0b0111, 0b1111};
  std::vector<MatchingPatches> matches(8);
  for (size_t i = 0; i < 8; ++i) matches[i] = {&first[i], &second[i]};
  const std::vector<double> scores = MatchingScores(matches, 4);
  CHECK(scores[0] == doctest::Approx(0));
  CHECK(scores[2] == doctest::Approx(0.688722));  // H(1/4), less H(1/4) - 3/4 H(1/3) by chance.
  CHECK(scores[3] == doctest::Approx(0));

  const std::vector<double> given{0.1, 0.3, 0.2, 0.9};
  CHECK(ChooseByBlend(sample, given, 1, 3) == std::vector{3, 1, 2});
  CHECK(ChooseByBlend(sample, given, 0, 4) == std::vector{2, 0, 1, 3});
  // After test 3, test 2 has the lesser entropy by 0.19, which outweighs 0.1 of score.
  CHECK(ChooseByBlend(sample, given, 0.5, 4) == std::vector{3, 2, 1, 0});
}

TEST_CASE("any start of the shortest pairs is BRISK's own of that length") {
  CHECK(EveryPair().size() == 1770);
  const std::vector<PointPair> shortest = ShortestPairs(kMaxPairs);
  for (const int bits : {8, 9, 100, 512}) {
    BriskOptions options;
    options.bits = bits;
    CHECK(std::ranges::is_permutation(Brisk(options).pairs(), std::span(shortest).first(bits)));
  }
}

}  // namespace
}  // namespace slotbench::studies
