// The command's parts that need no runner.

#include <algorithm>
#include <numeric>

#include "harness/cli/errors.h"
#include "harness/cli/files.h"
#include "harness/cli/image_file.h"
#include "harness/cli/scene.h"
#include "harness/cli/text_table.h"
#include "harness/probes/command.h"
#include "kernels/reference/reference.h"

namespace slotbench::cli {
namespace {

using testing::Data;
using testing::Temporary;

GreyImage Decode(const std::string& bytes) {
  WriteFile(Temporary() / "image", bytes);
  return ReadImage(Temporary() / "image");
}

double MeanDifference(const GreyImage& a, const GreyImage& b) {
  REQUIRE(std::pair(a.width, a.height) == std::pair(b.width, b.height));
  const auto distance = [](int x, int y) { return std::abs(x - y); };
  return std::inner_product(a.pixels.begin(), a.pixels.end(), b.pixels.begin(), 0.0, std::plus(),
                            distance) /
         static_cast<double>(a.pixels.size());
}

TEST_CASE("grey levels are scaled by the file's maximum, and colour becomes BT.601 luma") {
  CHECK(Decode("P2 3 1 1023 0 512 1023\n").pixels == std::vector<uint8_t>{0, 128, 255});
  CHECK(Decode("P2\r\n# note\r\n2 1\r\n15\r\n1 15\r\n").pixels == std::vector<uint8_t>{17, 255});
  CHECK(Decode("P2 2 1 255 7 80").pixels == std::vector<uint8_t>{7, 80});
  CHECK(Decode("P3 3 1 255 255 0 0 0 255 0 0 0 255\n").pixels == std::vector<uint8_t>{76, 150, 29});
}

TEST_CASE("two images read together as they do apart, and a fault in either is named") {
  WriteFile(Temporary() / "a", "P2 3 1 255 1 2 3\n");
  WriteFile(Temporary() / "b", "P2 1 2 255 4 5\n");
  WriteFile(Temporary() / "cut", "P5 20 20 255 abcdefghijklmnopqrstuvwxyz");
  const auto [a, b] = ReadBoth(Temporary() / "a", Temporary() / "b");
  CHECK(a.pixels == std::vector<uint8_t>{1, 2, 3});
  CHECK(b.pixels == std::vector<uint8_t>{4, 5});
  CHECK(std::pair(b.width, b.height) == std::pair(1, 2));
  for (const auto& [left, right] : {std::pair{"a", "cut"}, {"cut", "a"}}) {
    CHECK_THROWS_WITH_AS(ReadBoth(Temporary() / left, Temporary() / right),
                         doctest::Contains("cut as PGM"), UsageError);
  }
}

TEST_CASE("one picture in several forms reads alike" * doctest::skip(Data().empty())) {
  const auto difference = [](const std::string& a, const std::string& b) {
    return MeanDifference(ReadImage(Data() / a), ReadImage(Data() / b));
  };
  const std::string flower = "formats/pnm/flower_small.";
  CHECK(difference("formats/pnm/tsukuba_truedisp.pgm", "stereo/tsukuba/truth.png") == 0);
  CHECK(difference("formats/pnm/ubc_img2.ppm", "affine/ubc/img2.png") == 0);
  CHECK(difference(flower + "g.depth8.pgm", flower + "g.depth10.pgm") < 0.5);
  CHECK(difference(flower + "g.depth8.pgm", flower + "g.depth16.pgm") < 0.5);
  CHECK(difference(flower + "rgb.depth8.ppm", "formats/jpeg/flower_small.cmyk.jpg") < 3);
  CHECK(difference("formats/exif/Portrait_1.jpg", "formats/exif/Portrait_7.jpg") < 3);
}

TEST_CASE("every sample file reads, and none does once cut short" * doctest::skip(Data().empty())) {
  int count = 0;
  for (const char* folder : {"pngsuite", "jpeg", "pnm"}) {
    for (const auto& entry : std::filesystem::directory_iterator(Data() / "formats" / folder)) {
      if (!entry.path().has_extension()) continue;
      INFO(entry.path().string());
      CHECK(ReadImage(entry.path()).width > 0);
      const std::string bytes = ReadFile(entry.path(), 1 << 24);
      CHECK_THROWS_AS(Decode(bytes.substr(0, bytes.size() / 2)), UsageError);
      ++count;
    }
  }
  CHECK(count > 170);
}

TEST_CASE("the scene's disparity is the one that matching finds") {
  const Scene scene = GenerateScene(320, 240);
  const auto view = [](const GreyImage& image) {
    return ImageView<const uint8_t>{image.pixels.data(), image.width, image.height, image.width};
  };
  std::vector<uint16_t> found(scene.left.pixels.size());
  reference::RunningSumMatcher({64, 7}).Compute(view(scene.left), view(scene.right),
                                                {found.data(), 320, 240, 320});
  const auto near = [](int a, int b) { return int{std::abs(a - b) <= 1}; };
  CHECK(std::inner_product(found.begin(), found.end(), scene.disparity.pixels.begin(), 0,
                           std::plus(), near) > 320 * 240 * 3 / 4);
}

TEST_CASE("figures have three significant digits") {
  CHECK(Figure(0.031249) == "0.0312");
  CHECK(Figure(9.9999) == "10.0");
  CHECK(Figure(1234.5678) == "1235");
  CHECK(Figure(0) == "0");
}

}  // namespace
}  // namespace slotbench::cli
