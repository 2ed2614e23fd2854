// BRISK against its definition and on every instruction set. harness/tools compares it with OpenCV.

#include <slotbench/brisk.h>
#include <slotbench/threads.h>

#include <bit>
#include <cmath>
#include <limits>
#include <numbers>

#include "kernels/reference/features.h"
#include "kernels/testing.h"

namespace slotbench::testing {
namespace {

using GreyView = ImageView<const uint8_t>;

// Overlapping rectangles of many sizes, which have corners in every layer.
TestImage<uint8_t> Rectangles(int width, int height, uint32_t seed) {
  TestImage<uint8_t> image = Noise(width, height, seed);
  std::mt19937 random(seed);
  const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
  for (uint8_t& pixel : image.pixels) pixel /= 32;
  for (int i = 0; i < width * height / 150; ++i) {
    const int side = 2 + below(4 << below(4));
    const int left = below(width);
    const int top = below(height);
    const int level = below(32) * 8;
    for (int y = top; y < std::min(top + side, height); ++y) {
      for (int x = left; x < std::min(left + side, width); ++x) {
        image.view().At(x, y) = static_cast<uint8_t>(image.view().At(x, y) % 8 + level);
      }
    }
  }
  return image;
}

bool SameBits(const std::vector<Keypoint>& a, const std::vector<Keypoint>& b) {
  using Bits = std::array<uint8_t, sizeof(Keypoint)>;
  const auto bits = [](const Keypoint& keypoint) { return std::bit_cast<Bits>(keypoint); };
  return std::ranges::equal(a, b, {}, bits, bits);
}

bool SameBits(const Features& a, const Features& b) {
  return SameBits(a.keypoints, b.keypoints) && a.descriptors == b.descriptors &&
         a.descriptor_bytes == b.descriptor_bytes;
}

Features Extract(GreyView image, const BriskOptions& options = {}, GreyView mask = {}) {
  Features features;
  REQUIRE(Brisk(options).DetectAndDescribe(image, features, mask).ok());
  return features;
}

TEST_CASE("the pattern is BRISK's") {
  const brisk::Scales scales = brisk::MakeScales(1);
  CHECK(std::array{scales[0].border, scales[32].border, scales[63].border} ==
        std::array{13, 62, 316});
  const std::array half_sides{0.65, 0.990245, 1.204840, 1.700094, 1.866889};
  for (int ring = 0; ring < brisk::kRings; ++ring) {
    CHECK(scales[0].half_side[ring] ==
          std::lround(half_sides[ring] * (1 << scales[0].fraction_bits)));
  }
  const std::vector<PointPair> pairs = Brisk().pairs();
  REQUIRE(pairs.size() == 512);
  CHECK(pairs.front() == PointPair{1, 0});
  CHECK(pairs.back() == PointPair{59, 58});
  for (int step = 0; step < 600; ++step) {
    const auto size = static_cast<float>(std::pow(1.013, step));
    CHECK(brisk::ScaleIndex(size) ==
          std::clamp(std::lround(64 * std::log(size / 7.2) / std::log(30)), 0L, 63L));
  }
}

TEST_CASE("no image can overflow the gradient") {
  int64_t most_x = 0;
  int64_t most_y = 0;
  for (const brisk::Point& point : brisk::kPoints) {
    most_x += std::max(point.weight_x, 0);
    most_y += std::max(point.weight_y, 0);
  }
  constexpr int kBrightest = 255 << (brisk::kIntensityBits - brisk::kGradientShift);
  CHECK(std::max(most_x, most_y) * kBrightest < std::numeric_limits<int32_t>::max());
}

TEST_CASE("an orientation is the gradient's angle") {
  for (int step = 0; step < 3600; step += 7) {
    const double radians = step * std::numbers::pi / 1800;
    const auto [degrees, rotation] =
        brisk::OrientationOf(static_cast<int32_t>(2e9 * std::cos(radians)),
                             static_cast<int32_t>(2e9 * std::sin(radians)));
    CHECK(std::abs(degrees - step / 10.0) < 0.001);
    CHECK(std::abs(std::remainder(rotation - step * 1024 / 3600.0, 1024)) <= 1.5);
  }
  CHECK(brisk::OrientationOf(0, 0).degrees == 0);
}

TEST_CASE("a spot is one keypoint, whose score is its contrast less one") {
  TestImage<uint8_t> image(64, 48, 200);
  image.view().At(30, 20) = 100;
  BriskOptions options;
  options.threshold = 99;
  const Features features = Extract(image.view(), options);
  REQUIRE(features.keypoints.size() == 1);
  const Keypoint keypoint = features.keypoints[0];
  CHECK(std::array{keypoint.x, keypoint.y, keypoint.response} == std::array{30.0F, 20.0F, 99.0F});
  options.threshold = 100;
  CHECK(Extract(image.view(), options).keypoints.empty());

  image.view().At(31, 20) = 100;  // A tie has one winner, which moves halfway to the other.
  options.threshold = 99;
  options.octaves = 0;
  const Features tied = Extract(image.view(), options);
  REQUIRE(tied.keypoints.size() == 1);
  CHECK(tied.keypoints[0].x == 30 + 127.0F / 256);
  CHECK(tied.keypoints[0].size == 12);
}

TEST_CASE("features equal the reference's, and a strided view's equal its packed copy's") {
  size_t keypoints = 0;
  for (uint32_t seed = 0; seed < 40; ++seed) {
    INFO("seed ", seed);
    std::mt19937 random(seed);
    const auto between = [&](int least, int most) {
      return least + static_cast<int>(random() % (most - least + 1));
    };
    const int width = between(28, seed % 4 == 0 ? 330 : 90);
    const int height = between(28, seed % 4 == 0 ? 260 : 90);
    TestImage<uint8_t> whole = Rectangles(width + 9, height + 2, seed);
    const GreyView view =
        (seed % 2 == 0 ? whole.view() : whole.upside_down()).Crop(5, 1, width, height);
    TestImage<uint8_t> packed(width, height);
    for (int y = 0; y < height; ++y) std::copy_n(view.Row(y), width, packed.view().Row(y));
    TestImage<uint8_t> holes = Noise(width, height, seed, 100);
    const GreyView mask = seed % 3 == 1 ? GreyView(holes.upside_down()) : GreyView();

    BriskOptions options;
    options.threshold = between(8, 70);
    options.octaves = between(0, 5);
    options.max_keypoints = seed % 7 == 3 ? between(1, 60) : 0;
    options.interpolate_layers = between(0, 2) > 0;
    options.pattern_scale = static_cast<float>(between(1, 5)) / 4;
    options.bits = between(kMinPairs, kMaxPairs);
    options.skip_unused_points = between(0, 2) > 0;
    options.upright = between(0, 2) == 0;
    for (int i = 0; seed % 5 == 2 && i < 40; ++i) {
      options.pairs.push_back(
          {static_cast<uint8_t>(between(0, 59)), static_cast<uint8_t>(between(0, 59))});
    }
    Features wanted;
    reference::Brisk plain(options);
    REQUIRE(plain.Detect(packed.view(), wanted.keypoints, mask).ok());
    REQUIRE(plain.Describe(packed.view(), wanted).ok());
    keypoints += wanted.keypoints.size();
    ForEachInstructionSet([&] {
      CHECK(SameBits(Extract(view, options, mask), wanted));
      CHECK(SameBits(Extract(packed.view(), options, mask), wanted));
    });
  }
  CHECK(keypoints > 1000);
}

TEST_CASE("features do not depend on the threads, nor on the frames before") {
  TestImage<uint8_t> image = Rectangles(300, 220, 1);
  const Features wanted = Extract(image.view());
  REQUIRE(wanted.keypoints.size() > 500);
  Brisk brisk({}, ThreadPool(3));
  Features features;
  for (const int width : {330, 300, 40}) {
    REQUIRE(brisk.DetectAndDescribe(Noise(width, 220, 1).view(), features).ok());
    REQUIRE(brisk.DetectAndDescribe(image.view(), features).ok());
    CHECK(SameBits(features, wanted));
  }
}

// Users store descriptors. This is one of those in which OpenCV 4.13 agrees with every bit.
TEST_CASE("a descriptor's bits stay the same from release to release") {
  TestImage<uint8_t> image(128, 128);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      image.view().At(x, y) = static_cast<uint8_t>((3 * x * x + 5 * x * y + 7 * y * y) / 64);
    }
  }
  Features features{.keypoints = {{60.25F, 70.5F, 16}}, .descriptors = {}};
  REQUIRE(Brisk().Describe(image.view(), features).ok());
  constexpr std::array<uint64_t, 8> kWanted{
      0xF7E1F0500DF7BFF9, 0x110441A0FDDE0027, 0xBBBF738216C7F2E4, 0x391F6C216CE44637,
      0x294F7014370DE2E0, 0xACA51A0222244637, 0x9FFD30EFFFC07D03, 0xAE0F1E782AD7ACA0};
  CHECK(std::ranges::equal(features.descriptors, std::bit_cast<std::array<uint8_t, 64>>(kWanted)));
}

TEST_CASE("the largest patterns stay inside the image, and their sums inside 32 bits") {
  for (const float pattern_scale : {kMinPatternScale, 1.0F, kMaxPatternScale}) {
    BriskOptions options;
    options.pattern_scale = pattern_scale;
    for (const float size : {0.0F, 13.0F, 50.0F, 1e9F}) {
      INFO(pattern_scale, " ", size);
      const int border = brisk::MakeScales(pattern_scale)[brisk::ScaleIndex(size)].border;
      if (border > 400) continue;
      const auto least = static_cast<float>(border);
      const float most = std::nextafter(least + 1, 0.0F);
      const Features given{
          .keypoints = {{least, least, size}, {most, most, size}, {least + 1, least, size}},
          .descriptors = {}};

      TestImage<uint8_t> white(2 * border + 1, 2 * border + 1, 255);
      Features features = given;
      REQUIRE(Brisk(options).Describe(white.view(), features).ok());
      CHECK(features.descriptors == std::vector<uint8_t>(size_t{2} * 64, 0));

      TestImage<uint8_t> noise = Noise(white.width, white.height, 3, 255);
      Features wanted = features = given;
      REQUIRE(Brisk(options).Describe(noise.view(), features).ok());
      REQUIRE(reference::Brisk(options).Describe(noise.view(), wanted).ok());
      CHECK(SameBits(features, wanted));
    }
  }
}

TEST_CASE("given keypoints keep their order and fields, unless they do not fit") {
  constexpr float kInfinity = std::numeric_limits<float>::infinity();
  TestImage<uint8_t> ramp(100, 100);
  for (int y = 0; y < 100; ++y) std::fill_n(ramp.view().Row(y), 100, 2 * y);
  Features features;
  features.keypoints = {{60, 50, 12, 7, 8, 9, 10}, {12.9F, 50, 7},      {NAN, 50, 12},
                        {50, -kInfinity, 12},      {50, 50, kInfinity}, {1e30F, 50, 7},
                        {13, 50, -1, 0, 0, 0, 11}};
  REQUIRE(Brisk().Describe(ramp.view(), features).ok());
  REQUIRE(features.keypoints.size() == 2);
  const Keypoint first = features.keypoints[0];
  CHECK(std::abs(first.angle - 270) < 0.5);  // It points from bright to dark.
  CHECK(SameBits({first}, {{60, 50, 12, first.angle, 8, 9, 10}}));
  CHECK(features.keypoints[1].id == 11);
}

TEST_CASE("an image of several slabs is described as a whole, in the caller's order") {
  TestImage<uint8_t> image = Noise(4000, 600, 1);
  std::mt19937 random(1);
  const auto below = [&](int limit) { return static_cast<float>(random() % limit); };
  Features given;
  for (int id = 0; id < 1500; ++id) {
    given.keypoints.push_back(
        {.x = below(4000), .y = below(600), .size = 8 + below(8 << id % 4), .id = id});
  }
  Features wanted = given;
  REQUIRE(reference::Brisk({}).Describe(image.view(), wanted).ok());
  CHECK(wanted.keypoints.size() > 1000);
  for (const int threads : {1, 2}) {
    Features features = given;
    REQUIRE(Brisk({}, ThreadPool(threads)).Describe(image.view(), features).ok());
    CHECK(SameBits(features, wanted));
  }
}

TEST_CASE("the strongest are chosen after the mask") {
  TestImage<uint8_t> image(120, 60, 0);
  for (int i = 0; i < 5; ++i) {
    image.view().At(20 + 20 * i, 30) = std::array<uint8_t, 5>{250, 90, 120, 90, 90}[i];
  }
  TestImage<uint8_t> mask(120, 60, 1);
  mask.view().At(20, 30) = 0;
  BriskOptions options;
  options.octaves = 0;
  options.max_keypoints = 2;
  const Features features = Extract(image.view(), options, mask.view());
  REQUIRE(features.keypoints.size() == 2);
  CHECK(std::array{features.keypoints[0].x, features.keypoints[1].x} == std::array{40.0F, 60.0F});
}

TEST_CASE("tiny and flat images have no keypoints, and noise has a bounded number") {
  BriskOptions options;
  options.threshold = 1;
  options.octaves = kMaxOctaves;
  CHECK(Extract({}, options).keypoints.empty());
  for (const int width : {1, 2, 6, 7, 8, 26, 300}) {
    for (const int height : {1, 6, 7, 11, 26}) {
      CHECK(Extract(Noise(width, height, 1).view(), options).keypoints.empty());
    }
  }
  CHECK(Extract(TestImage<uint8_t>(200, 150, 255).view(), options).descriptors.empty());

  Brisk brisk(options);
  CHECK(brisk.memory_bytes() < 100'000);
  Features features;
  REQUIRE(brisk.DetectAndDescribe(Noise(320, 240, 1).view(), features).ok());
  CHECK(features.keypoints.size() > 1000);
  CHECK(features.keypoints.size() < 320 * 240 / 2);
  CHECK(brisk.memory_bytes() < 150'000 + 5 * 320 * 240);
}

TEST_CASE("the widest image is exact to its last column") {
  TestImage<uint8_t> image(kMaxBriskSide, 72, 0);
  TestImage<uint8_t> end = Rectangles(150, 72, 2);
  for (int y = 0; y < 72; ++y) {
    std::copy_n(end.view().Row(y), 150, &image.view().At(kMaxBriskSide - 150, y));
  }
  BriskOptions options;
  options.pattern_scale = 0.5;
  Features wanted;
  reference::Brisk plain(options);
  REQUIRE(plain.Detect(image.view(), wanted.keypoints).ok());
  REQUIRE(plain.Describe(image.view(), wanted).ok());
  CHECK(wanted.keypoints.size() > 20);
  CHECK(SameBits(Extract(image.view(), options), wanted));
}

TEST_CASE("bad options and views are refused, and nothing is written") {
  TestImage<uint8_t> image = Noise(40, 40, 1);
  Features features{.keypoints = {{}}, .descriptors = {1}};
  const auto refuses = [&](auto BriskOptions::* option, const auto& value) {
    BriskOptions options;
    options.*option = value;
    return !Brisk(options).DetectAndDescribe(image.view(), features).ok() &&
           !Brisk(options).Describe(image.view(), features).ok();
  };
  CHECK(refuses(&BriskOptions::threshold, 0));
  CHECK(refuses(&BriskOptions::threshold, 256));
  CHECK(refuses(&BriskOptions::octaves, 9));
  CHECK(refuses(&BriskOptions::max_keypoints, -1));
  CHECK(refuses(&BriskOptions::pattern_scale, NAN));
  CHECK(refuses(&BriskOptions::bits, 7));
  CHECK(refuses(&BriskOptions::bits, 513));
  CHECK(refuses(&BriskOptions::pairs, std::vector<PointPair>(7, {0, 1})));
  CHECK(refuses(&BriskOptions::pairs, std::vector<PointPair>(8, {0, 60})));
  CHECK_FALSE(
      Brisk().DetectAndDescribe(image.view(), features, image.view().Crop(0, 0, 39, 40)).ok());
  CHECK_FALSE(Brisk().DetectAndDescribe({nullptr, 40, 40, 40}, features).ok());
  CHECK_FALSE(Brisk().Describe(TestImage<uint8_t>(kMaxBriskSide + 1, 1).view(), features).ok());
  CHECK(features.keypoints.size() == 1);
  CHECK(features.descriptors.size() == 1);
}

TEST_CASE("a pair file reads the same however it was saved") {
  const std::vector<PointPair> wanted{{1, 0}, {2, 0}, {59, 58}, {3, 4},
                                      {5, 6}, {7, 8}, {9, 10},  {11, 12}};
  for (const std::string_view text :
       {"1 0\n2 0\n59 58\n3 4\n5 6\n7 8\n9 10\n11 12",
        "\xEF\xBB\xBFslotbench-pairs 1\r\n1,0\r\n2;0\r\n\"59\",\"58\"\r\n,\r\n3\t4\r\n5 6\r\n7 "
        "8\r\n9 10\r\n11 12\r\n",
        "# 1 2\r\r  1   0 # first\r02, 0\r59 58\r3 4\r5 6\r7 8\r9 10\r11 12\r\r"}) {
    std::vector<PointPair> pairs;
    int line = 0;
    CHECK(ParsePairs(text, pairs, line).ok());
    CHECK(pairs == wanted);
  }
}

TEST_CASE("a bad pair file names the line") {
  using namespace std::string_view_literals;
  for (const auto& [text, wanted_line] : {std::pair{"1 0\r\n\r\n# x\r\n1 60"sv, 4},
                                          {"1 0\n-1 0", 2},
                                          {"1 256", 1},
                                          {"1 2 3", 1},
                                          {"1", 1},
                                          {"1.5 2", 1},
                                          {"1 0\r4 4", 2},
                                          {"first,second", 1},
                                          {"slotbench-pairs 2", 1},
                                          {"1 0\n", 0},
                                          {"", 0},
                                          {"1\0 \0002\0"sv, 0}}) {
    INFO(text);
    std::vector<PointPair> pairs{{7, 8}};
    int line = -1;
    CHECK_FALSE(ParsePairs(text, pairs, line).ok());
    CHECK(line == wanted_line);
    CHECK(pairs.size() == 1);
  }
}

}  // namespace
}  // namespace slotbench::testing
