#include <slotbench/adaptive.h>
#include <slotbench/threads.h>

#include <array>
#include <atomic>
#include <bit>
#include <limits>

#include "kernels/reference/matchers.h"
#include "kernels/testing.h"

namespace slotbench::testing {
namespace {

using reference::Summation;

reference::Pool pool;

class Dice {
 public:
  explicit Dice(uint32_t seed) : random_(seed) {}

  int Between(int least, int most) {
    return least + static_cast<int>(random_() % static_cast<uint32_t>(most - least + 1));
  }
  // Small values more often than large ones.
  int Skewed(int least, int most) { return Between(least, Between(least, Between(least, most))); }
  int OneOf(std::initializer_list<int> values) {
    return values.begin()[Between(0, static_cast<int>(values.size()) - 1)];
  }

 private:
  std::mt19937 random_;
};

// Blocks of texture at several disparities, with flat parts, ties and a little noise.
struct Pair {
  Pair(int width, int height, Dice& dice) : left(width, height), right(width, height) {
    const auto step = static_cast<uint32_t>(dice.OneOf({1, 1, 5, 85, 255}));
    TestImage<uint8_t> texture = Noise(width + 80, height, dice.Between(0, 9999), step);
    const int grain = dice.Between(1, 4);
    const int noise = dice.OneOf({0, 3, 40});
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        const auto at = [&](int u) {
          return (u / 23 + y / 9) % 5 == 0 ? 90 : texture.view().At(u / grain, y / grain);
        };
        left.view().At(x, y) = static_cast<uint8_t>(at(x + 40 - (x / 31 + y / 13) % 4 * 7 + 3));
        right.view().At(x, y) = static_cast<uint8_t>(at(x + 40) + dice.Between(0, noise));
      }
    }
  }

  TestImage<uint8_t> left;
  TestImage<uint8_t> right;
};

// Tasks in turn and last to first, which shows any that depends on another.
Parallel Backwards(int threads) {
  return {threads, [](int count, const Parallel::Task& task) {
            while (count-- > 0) task(count);
          }};
}

// `match(parallel, out)` must equal `define(summation, out)`, however it is summed or shared.
template <typename T, class Define, class Match>
void CheckMatcher(const Pair& pair, double work, Dice& dice, const Define& define,
                  const Match& match) {
  const auto result = [&](const auto& write, const auto&... arguments) {
    TestImage<T> out(pair.left.width, pair.left.height, 12345);
    write(arguments..., out.view());
    return out;
  };
  const TestImage<T> wanted = result(define, Summation::kIntegral);
  if (work * pair.left.width * pair.left.height < 3e6) {
    CHECK(result(define, Summation::kBruteForce) == wanted);
    CHECK(result(define, Summation::kRowPrefixes) == wanted);
  }
  ForEachInstructionSet([&] { CHECK(result(match, Backwards(dice.Between(1, 3))) == wanted); });
}

template <class Options>
void ChooseChecks(Options& options, Dice& dice) {
  options.disparities = dice.Skewed(1, 200);
  options.min_disparity = dice.OneOf({0, 0, dice.Between(-70, 20), -options.disparities - 3});
  options.uniqueness_ratio = dice.OneOf({0, 3, 15, 99, 100, 250, std::numeric_limits<int>::max()});
  options.left_right_tolerance = dice.OneOf({-1, -1, 0, 1, 5, std::numeric_limits<int>::max()});
  options.speckle_size = dice.OneOf({0, 0, 1, 9, 200});
  options.speckle_range = dice.OneOf({-1, 0, 4, 32, 100000});
}

void CheckBlockMatcher(Pair& pair, const StereoOptions& options, Dice& dice) {
  CheckMatcher<int16_t>(
      pair, 1.0 * options.disparities * options.block * options.block, dice,
      [&](Summation summation, ImageView<int16_t> out) {
        reference::StereoBm(summation, pool, pair.left.view(), pair.right.view(), options, out);
      },
      [&](const Parallel& parallel, ImageView<int16_t> out) {
        REQUIRE(StereoMatcher(options, parallel)
                    .Compute(pair.left.view(), pair.right.view(), out)
                    .ok());
      });
}

TestImage<Arms> RandomArms(const Pair& pair, int reach, Dice& dice) {
  TestImage<Arms> arms(pair.left.width, pair.left.height, {});
  const auto arm = [&] {
    return static_cast<uint8_t>(dice.OneOf({reach, dice.Between(0, reach)}));
  };
  for (Arms& own : arms.pixels) own = {arm(), arm(), arm(), arm()};
  return arms;
}

TEST_CASE("StereoMatcher equals its reference at any setting") {
  for (uint32_t seed = 0; seed < 250; ++seed) {
    INFO("seed ", seed);
    Dice dice(seed);
    StereoOptions options;
    ChooseChecks(options, dice);
    options.block = 2 * dice.Skewed(1, 25) + 1;
    options.prefilter = static_cast<Prefilter>(dice.Between(0, 1));
    options.prefilter_size = 2 * dice.Skewed(2, 127) + 1;
    options.prefilter_cap = dice.OneOf({1, 31, 63, dice.Between(1, 63)});
    options.texture_threshold = dice.OneOf({0, 10, 9 * options.block * options.block, 40000});
    if (seed % 4 == 0) {
      options.region = {dice.Between(-9, 60), dice.Between(-9, 9), dice.Between(0, 150),
                        dice.OneOf({12, std::numeric_limits<int>::max()})};
    }
    Pair pair(options.disparities + options.block + dice.Between(-3, 150),
              options.block + dice.Between(-1, 24), dice);
    CheckBlockMatcher(pair, options, dice);
  }
}

TEST_CASE("costs and limits around 32,767 and 65,535 do not overflow") {
  Dice dice(1);
  for (const auto& [block, cap] : {std::pair{23, 31}, {31, 34}, {31, 35}, {181, 1}, {255, 63}}) {
    // Stripes against their opposite, where nearly every pixel costs the most that it can.
    Pair pair(block + 30, block + 1, dice);
    for (int i = 0; i < pair.left.width * pair.left.height; ++i) {
      pair.left.pixels[i] = i % pair.left.width % 4 < 2 ? 0 : 255;
      pair.right.pixels[i] =
          static_cast<uint8_t>(dice.Between(0, 50) == 0 ? 128 : 255 - pair.left.pixels[i]);
    }
    for (const auto& [disparities, ratio] : {std::pair{1, 15}, {2, 0}, {3, 60}, {7, 1}}) {
      INFO(block, " ", cap, " ", disparities);
      CheckBlockMatcher(pair,
                        {.disparities = disparities,
                         .block = block,
                         .prefilter_cap = cap,
                         .uniqueness_ratio = ratio,
                         .left_right_tolerance = 0},
                        dice);
    }
  }
}

TEST_CASE("the widest searches fit in 16 bits") {
  Dice dice(2);
  Pair pair(2100, 6, dice);
  for (const int first : {-kDisparityLimit, -1000, 0}) {
    CheckBlockMatcher(pair,
                      {.disparities = kDisparityLimit + 1,
                       .block = 3,
                       .min_disparity = first,
                       .uniqueness_ratio = -first / 100,
                       .left_right_tolerance = 1,
                       .speckle_size = 1,
                       .speckle_range = 20000},
                      dice);
  }
}

TEST_CASE("arms stop at edges and borders") {
  TestImage<uint8_t> row(12, 1);
  row.pixels = {0, 50, 45, 60, 40, 50, 55, 61, 50, 50, 50, 50};
  TestImage<Arms> arms(12, 1, {});
  REQUIRE(FindArms(row.view(), {.reach = 9, .tolerance = 10}, arms.view()).ok());
  CHECK(std::bit_cast<std::array<uint8_t, 4>>(arms.pixels[1]) ==
        std::array<uint8_t, 4>{1, 5, 0, 0});
  CHECK(std::bit_cast<std::array<uint8_t, 4>>(arms.pixels[8]) ==
        std::array<uint8_t, 4>{2, 3, 0, 0});

  for (uint32_t seed = 0; seed < 40; ++seed) {
    INFO("seed ", seed);
    Dice dice(seed);
    Pair pair(dice.Skewed(1, 500), dice.Skewed(1, 60), dice);
    const ArmOptions options{dice.OneOf({0, 1, 10, 127}), dice.OneOf({0, 10, 200, 300})};
    TestImage<uint32_t> wanted(pair.left.width, pair.left.height);
    TestImage<uint32_t> found = wanted;
    const auto as_arms = [](TestImage<uint32_t>& image) {
      return std::bit_cast<ImageView<Arms>>(image.upside_down());
    };
    reference::FindArms(pair.left.upside_down(), options, as_arms(wanted));
    ForEachInstructionSet([&] {
      REQUIRE(FindArms(pair.left.upside_down(), options, as_arms(found)).ok());
      CHECK(found == wanted);
    });
  }
}

TEST_CASE("IntegralMatcher equals its reference, and SadMatcher where the windows are squares") {
  for (uint32_t seed = 0; seed < 40; ++seed) {
    INFO("seed ", seed);
    Dice dice(seed);
    Pair pair(dice.Skewed(1, 500), dice.Skewed(1, 40), dice);
    const auto reach = static_cast<uint8_t>(seed < 2 ? kMaxRectangleArm : dice.Skewed(1, 30));
    const IntegralOptions options{seed == 2 ? 300 : dice.Skewed(1, 100)};
    TestImage<Arms> windows = RandomArms(pair, reach - seed % 2, dice);
    const auto match = [&](const Parallel& parallel, ImageView<uint16_t> out) {
      REQUIRE(IntegralMatcher(options, parallel)
                  .Compute(pair.left.view(), pair.right.view(), windows.view(), out)
                  .ok());
    };
    CheckMatcher<uint16_t>(
        pair, 4.0 * options.disparities * reach * reach, dice,
        [&](Summation summation, ImageView<uint16_t> out) {
          reference::IntegralSad(summation, pool, pair.left.view(), pair.right.view(),
                                 windows.view(), options.disparities, out);
        },
        match);

    std::ranges::fill(windows.pixels, Arms{reach, reach, reach, reach});
    TestImage<uint16_t> by_integral(pair.left.width, pair.left.height);
    TestImage<uint16_t> by_block = by_integral;
    match({}, by_integral.view());
    REQUIRE(SadMatcher({options.disparities, 2 * reach + 1}, Backwards(3))
                .Compute(pair.left.view(), pair.right.view(), by_block.view())
                .ok());
    CHECK(by_integral == by_block);
  }
}

TEST_CASE("AdaptiveMatcher equals its reference, with its own regions and with given ones") {
  for (uint32_t seed = 0; seed < 80; ++seed) {
    INFO("seed ", seed);
    Dice dice(seed);
    Pair pair(dice.Skewed(1, 600), dice.Skewed(1, 120), dice);
    AdaptiveOptions options;
    ChooseChecks(options, dice);
    options.arms = {dice.OneOf({0, 3, 10, kMaxRegionArm}), dice.OneOf({10, 255})};
    options.fill = seed % 3 == 0;
    const bool given = seed % 2 == 0;
    TestImage<Arms> regions = RandomArms(pair, options.arms.reach, dice);
    if (!given) reference::FindArms(pair.left.view(), options.arms, regions.view());
    CheckMatcher<int16_t>(
        pair, 4.0 * options.disparities * options.arms.reach * options.arms.reach, dice,
        [&](Summation summation, ImageView<int16_t> out) {
          reference::AdaptiveSad(summation, pool, pair.left.view(), pair.right.view(),
                                 regions.view(), options, out);
        },
        [&](const Parallel& parallel, ImageView<int16_t> out) {
          AdaptiveMatcher matcher(options, parallel);
          REQUIRE((given ? matcher.Compute(pair.left.view(), pair.right.view(), regions.view(), out)
                         : matcher.Compute(pair.left.view(), pair.right.view(), out))
                      .ok());
        });
  }
}

TEST_CASE("a pool runs every task once, and leaves the output as it is") {
  const Parallel threads = ThreadPool(4);
  for (int count = 0; count < 50; ++count) {
    std::atomic<int> sum = 0;
    threads.run(count, [&](int index) { sum += index + 1; });
    CHECK(sum == count * (count + 1) / 2);
  }
  Dice dice(3);
  Pair pair(300, 200, dice);
  TestImage<int16_t> alone(300, 200);
  TestImage<int16_t> shared(300, 200);
  const auto compare = [&](auto matcher) {
    REQUIRE(matcher.Compute(pair.left.view(), pair.right.view(), alone.view()).ok());
    decltype(matcher) pooled(matcher.options(), threads);
    REQUIRE(pooled.Compute(pair.left.view(), pair.right.view(), shared.view()).ok());
    CHECK(shared == alone);
  };
  compare(StereoMatcher());
  compare(AdaptiveMatcher());
}

TEST_CASE("1080p with 128 disparities needs under 1 MB, whatever the height") {
  TestImage<uint8_t> image = Noise(1920, 1080, 1);
  TestImage<int16_t> out(1920, 1080);
  StereoMatcher matcher({.disparities = 128, .left_right_tolerance = 1});
  REQUIRE(matcher.Compute(image.view(), image.view(), out.view()).ok());
  CHECK(matcher.scratch_bytes() < 1'000'000);
  CHECK(out.view().At(1000, 500) == 0);
}

TEST_CASE("a refused call writes nothing") {
  TestImage<uint8_t> image(40, 40);
  TestImage<int16_t> out(40, 40, 7);
  for (const StereoOptions& options : {StereoOptions{.disparities = 0},
                                       {.disparities = 2049},
                                       {.block = 4},
                                       {.min_disparity = 1985},
                                       {.min_disparity = -2048},
                                       {.prefilter_size = 3},
                                       {.prefilter_cap = 64},
                                       {.texture_threshold = -1},
                                       {.uniqueness_ratio = -1}}) {
    CHECK_FALSE(StereoMatcher(options).Compute(image.view(), image.view(), out.view()).ok());
  }
  CHECK_FALSE(
      StereoMatcher().Compute(image.view(), image.view().Crop(0, 0, 39, 40), out.view()).ok());
  CHECK_FALSE(AdaptiveMatcher({.arms = {29}}).Compute(image.view(), image.view(), out.view()).ok());
  TestImage<Arms> arms(40, 40, {});
  arms.pixels.back().down = 128;
  TestImage<uint16_t> whole(40, 40);
  CHECK_FALSE(AdaptiveMatcher().Compute(image.view(), image.view(), arms.view(), out.view()).ok());
  CHECK_FALSE(
      IntegralMatcher().Compute(image.view(), image.view(), arms.view(), whole.view()).ok());
  CHECK(out == TestImage<int16_t>(40, 40, 7));
  CHECK(StereoMatcher().Compute({}, {}, {}).ok());
  CHECK(AdaptiveMatcher().Compute({}, {}, {}).ok());
}

}  // namespace
}  // namespace slotbench::testing
