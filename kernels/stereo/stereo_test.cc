#include <slotbench/stereo.h>

#include "kernels/reference/reference.h"
#include "kernels/testing.h"

namespace slotbench::testing {
namespace {

using Pixels = TestImage<uint8_t>;
using Disparities = TestImage<uint16_t>;

Disparities Match(Pixels& left, Pixels& right, const SadOptions& options) {
  Disparities out(left.width, left.height, 0xFFFF);
  REQUIRE(SadMatcher(options).Compute(left.view(), right.view(), out.view()).ok());
  return out;
}

void CheckAgainstScalar(Pixels left, Pixels right, const SadOptions& options) {
  INFO(left.width, "x", left.height, " disparities ", options.disparities, " block ",
       options.block);
  Disparities wanted(left.width, left.height);
  reference::RunningSumMatcher(options).Compute(left.view(), right.view(), wanted.view());
  ForEachInstructionSet([&] { CHECK(Match(left, right, options) == wanted); });
}

TEST_CASE("a shifted image gives its shift") {
  Pixels right = Noise(90, 9, 1);
  Pixels left(90, 9);
  for (int y = 0; y < 9; ++y) {
    for (int x = 0; x < 90; ++x) left.view().At(x, y) = right.view().At(std::max(x - 13, 0), y);
  }
  Disparities out = Match(left, right, {.disparities = 40, .block = 5});
  for (int x = 16; x < 88; ++x) CHECK(out.view().At(x, 4) == 13);
}

TEST_CASE("black against white ties everywhere, and the largest disparity wins") {
  Pixels black(37, 3, 0);
  Pixels white(37, 3, 255);
  for (const int block : {3, 15, 17, 21, 127, 129, 255}) {
    for (const int disparities : {1, 7, 64, 257, 1024}) {
      ForEachInstructionSet([&] {
        CHECK(Match(black, white, {disparities, block}) ==
              Disparities(37, 3, static_cast<uint16_t>(disparities - 1)));
      });
    }
  }
}

TEST_CASE("the scalar matcher equals brute force, at the largest blocks too") {
  for (const int block : {3, 21, 129, 255}) {
    Pixels left = Noise(11, 5, 2, 255);
    Pixels right = Noise(11, 5, 3, 51);
    Disparities slow(11, 5);
    Disparities quick(11, 5);
    reference::StereoSad(left.view(), right.view(), {6, block}, slow.view());
    reference::RunningSumMatcher({6, block}).Compute(left.view(), right.view(), quick.view());
    CHECK(quick == slow);
  }
}

TEST_CASE("costs that straddle 32,767 and 65,535 pick the right winner") {
  // 441 pixels that differ by 74.3 or by 148.6 on average.
  for (const int difference : {73, 74, 147, 148}) {
    Pixels right = Noise(150, 30, 4, 255);
    for (uint8_t& pixel : right.pixels) pixel = static_cast<uint8_t>(difference + pixel % 2);
    CheckAgainstScalar(Pixels(150, 30, 0), right, {70, 21});
  }
}

TEST_CASE("strips, passes and groups of disparities join up") {
  std::mt19937 random(5);
  for (const int disparities : {1, 17, 48, 112, 255, 256, 257, 600, 1024}) {
    for (const int block : {3, 15, 17, 127, 129}) {
      const int width = 1 + static_cast<int>(random() % (block > 17 ? 200 : 900));
      const uint32_t step = random() % 2 == 0 ? 255 : 1;
      CheckAgainstScalar(Noise(width, 3, 6, step), Noise(width, 3, 7, step), {disparities, block});
    }
  }
}

TEST_CASE("scratch does not grow with the height, and a matcher can change sizes") {
  SadMatcher matcher;
  size_t scratch = 0;
  for (const int height : {2, 300, 5}) {
    Pixels left = Noise(200, height, 8);
    Pixels right = Noise(200, height, 9);
    Disparities out(200, height);
    REQUIRE(matcher.Compute(left.upside_down(), right.upside_down(), out.upside_down()).ok());
    CHECK(out == Match(left, right, {}));
    if (scratch == 0) scratch = matcher.scratch_bytes();
    CHECK(matcher.scratch_bytes() == scratch);
  }
}

TEST_CASE("the column update adds the entering row and takes off the leaving one") {
  const std::vector<uint8_t> left{10, 20, 30};
  const std::vector<uint8_t> right{0, 25, 255};
  const std::vector<uint8_t> flat{1, 1, 1};
  Disparities columns(2, 3, 100);
  REQUIRE(UpdateColumnSums({left.data(), right.data()}, {}, columns.view()).ok());
  CHECK(columns.pixels == std::vector<uint16_t>{110, 110, 105, 120, 325, 105});
  REQUIRE(UpdateColumnSums({flat.data(), flat.data()}, {left.data(), right.data()}, columns.view())
              .ok());
  CHECK(columns == Disparities(2, 3, 100));
  CHECK_FALSE(UpdateColumnSums({left.data(), nullptr}, {}, columns.view()).ok());
}

TEST_CASE("bad options and sizes are refused") {
  Pixels image(8, 8);
  Disparities out(8, 8);
  for (const SadOptions options : {SadOptions{0, 5}, {1025, 5}, {8, 1}, {8, 4}, {8, 257}}) {
    CHECK_FALSE(SadMatcher(options).Compute(image.view(), image.view(), out.view()).ok());
  }
  CHECK_FALSE(SadMatcher().Compute(image.view(), image.view().Crop(0, 0, 7, 8), out.view()).ok());
  CHECK(SadMatcher().Compute({}, {}, {}).ok());
}

}  // namespace
}  // namespace slotbench::testing
