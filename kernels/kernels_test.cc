// Answers worked out by hand, limits and errors. `slotbench check` covers random cases and layouts.

#include <slotbench/brisk.h>
#include <slotbench/resample.h>
#include <slotbench/sad.h>

#include <numeric>

#include "kernels/reference/reference.h"
#include "kernels/testing.h"

namespace slotbench::testing {
namespace {

TEST_CASE("sad passes 32 bits, whole and as a block") {
  TestImage<uint8_t> black(4200, 4100, 0);
  TestImage<uint8_t> white(4200, 4100, 255);
  ForEachInstructionSet([&] {
    uint64_t sum = 0;
    REQUIRE(Sad(black.view(), white.view(), sum).ok());
    CHECK(sum == uint64_t{255} * 4200 * 4100);
    REQUIRE(
        Sad(black.view().Crop(1, 0, 4199, 4100), white.upside_down().Crop(0, 0, 4199, 4100), sum)
            .ok());
    CHECK(sum == uint64_t{255} * 4199 * 4100);
  });
}

TEST_CASE("halfsample rounds halves up, and drops the odd row and column") {
  TestImage<uint8_t> image(5, 3);
  image.pixels = {0, 1, 255, 255, 9, 1, 0, 255, 254, 9, 9, 9, 9, 9, 9};
  TestImage<uint8_t> half(2, 1);
  REQUIRE(HalfSample(image.view(), half.view()).ok());
  CHECK(half.pixels == std::vector<uint8_t>{1, 255});
}

TEST_CASE("twothirdsample weighs a block 4, 2, 2, 1") {
  TestImage<uint8_t> image(3, 3);
  image.pixels = {9, 18, 0, 27, 90, 0, 0, 0, 255};
  TestImage<uint8_t> out(2, 2);
  REQUIRE(TwoThirdSample(image.view(), out.view()).ok());
  CHECK(out.pixels == std::vector<uint8_t>{24, 14, 16, 123});
}

TEST_CASE("twothirdsample divides every possible sum exactly") {
  constexpr int kSums = 9 * 255 + 1;
  TestImage<uint8_t> image(3 * kSums, 3);
  for (int sum = 0; sum < kSums; ++sum) {
    int rest = sum;
    for (int corner = 0; corner < 4; ++corner) {
      const int x = corner % 2;
      const int y = corner / 2;
      const int weight = (2 - x) * (2 - y);
      const int pixel = std::min(rest / weight, 255);
      image.view().At(3 * sum + x, y) = static_cast<uint8_t>(pixel);
      rest -= pixel * weight;
    }
  }
  ForEachInstructionSet([&] {
    TestImage<uint8_t> out(2 * kSums, 2);
    REQUIRE(TwoThirdSample(image.view(), out.view()).ok());
    for (int sum = 0; sum < kSums; ++sum) REQUIRE(out.view().At(2 * sum, 0) == (sum + 4) / 9);
  });
}

TEST_CASE("the resamplers take negative strides") {
  TestImage<uint8_t> image = Noise(207, 12, 1);
  TestImage<uint8_t> wanted(138, 8);
  reference::TwoThirdSample(image.upside_down(), wanted.upside_down());
  TestImage<uint8_t> got(138, 8);
  REQUIRE(TwoThirdSample(image.upside_down(), got.upside_down()).ok());
  CHECK(got == wanted);
}

TEST_CASE("a pair sets its bit only if its first point is strictly the brighter") {
  TestImage<int32_t> intensities(kPatternPoints, 1);
  std::iota(intensities.pixels.begin(), intensities.pixels.end(), (1 << 18) - kPatternPoints);
  std::vector<PointPair> pairs(10, {0, 59});
  pairs[0] = {1, 0};
  pairs[3] = {7, 7};
  pairs[9] = {59, 58};
  ForEachInstructionSet([&] {
    TestImage<uint8_t> descriptor(2, 1, 0xFF);
    REQUIRE(BinaryTests(intensities.view(), pairs.data(), 10, descriptor.view()).ok());
    CHECK(descriptor.pixels == std::vector<uint8_t>{0b1, 0b10});
  });
}

TEST_CASE("bad arguments are refused, and nothing is written") {
  TestImage<uint8_t> image(12, 12, 7);
  TestImage<uint8_t> out(6, 6, 1);
  uint64_t sum = 5;
  CHECK_FALSE(Sad(image.view(), out.view(), sum).ok());
  CHECK_FALSE(HalfSample(image.view(), out.view().Crop(0, 0, 5, 6)).ok());
  CHECK_FALSE(HalfSample({image.pixels.data(), 12, 12, 11}, out.view()).ok());
  CHECK_FALSE(HalfSample({nullptr, 12, 12, 12}, out.view()).ok());
  CHECK_FALSE(TwoThirdSample(image.view(), out.view()).ok());

  TestImage<int32_t> intensities(kPatternPoints, 6);
  std::vector<PointPair> pairs(48, {0, 1});
  CHECK_FALSE(BinaryTests(intensities.view(), pairs.data(), 7, out.view().Crop(0, 0, 1, 6)).ok());
  CHECK_FALSE(BinaryTests(intensities.view(), pairs.data(), 40, out.view()).ok());
  pairs[47].second = kPatternPoints;
  CHECK_FALSE(BinaryTests(intensities.view(), pairs.data(), 48, out.view()).ok());
  CHECK(sum == 5);
  CHECK(out == TestImage<uint8_t>(6, 6, 1));
}

TEST_CASE("empty views are fine") {
  uint64_t sum = 5;
  CHECK(Sad({}, {}, sum).ok());
  CHECK(sum == 0);
  const uint8_t pixel = 0;
  CHECK(HalfSample({&pixel, 1, 1, 1}, {}).ok());
}

}  // namespace
}  // namespace slotbench::testing
