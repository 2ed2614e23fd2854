// `slotbench features` and `slotbench match`, run as a user would, and the files that they use.

#include <fmt/core.h>

#include "harness/cli/errors.h"
#include "harness/cli/files.h"
#include "harness/cli/image_file.h"
#include "harness/cli/scene.h"
#include "harness/probes/command.h"
#include "harness/tools/feature_file.h"
#include "harness/tools/homography.h"

namespace slotbench::tools {
namespace {

using testing::Has;
using testing::Slotbench;
using testing::Temporary;

void SaveText(const char* name, std::string_view text) { cli::WriteFile(Temporary() / name, text); }
std::string LoadText(const char* name) { return cli::ReadFile(Temporary() / name, 1 << 24); }

void SaveGrey(const char* name, const cli::GreyImage& image) {
  SaveText(name, fmt::format("P5 {} {} 255\n", image.width, image.height) +
                     std::string(image.pixels.begin(), image.pixels.end()));
}

// Saves a.pgm, the same turned a quarter as b.pgm, and the homography between them as h.txt.
cli::GreyImage SaveTurnedPair() {
  const cli::GreyImage a = cli::GenerateScene(300, 240, 1).left;
  auto b = cli::GreyImage::Blank(a.height, a.width);
  for (int y = 0; y < a.height; ++y) {
    for (int x = 0; x < a.width; ++x) b.view().At(a.height - 1 - y, x) = a.view().At(x, y);
  }
  SaveGrey("a.pgm", a);
  SaveGrey("b.pgm", b);
  SaveText("h.txt", "0 -2 478\n2 0 0\n0 0 2\n");
  return a;
}

TEST_CASE("features writes the library's keypoints and descriptors, and draws them") {
  const cli::GreyImage image = SaveTurnedPair();
  const auto result =
      Slotbench("features a.pgm --threshold 20 --bits 100 --keep 50 --picture a.png");
  INFO(result.err);
  CHECK(result.out == "50 keypoints of 100 bits\n");
  BriskOptions options;
  options.threshold = 20;
  options.bits = 100;
  options.max_keypoints = 50;
  Features wanted;
  REQUIRE(Brisk(options).DetectAndDescribe(image.view(), wanted).ok());
  const FeatureFile file = DecodeFeatures(LoadText("a.features.json"), "");
  CHECK(file.features.descriptors == wanted.descriptors);
  const auto fields = [](const Keypoint& k) {
    return std::tuple(k.x, k.y, k.size, k.angle, k.response, k.layer);
  };
  CHECK(std::ranges::equal(file.features.keypoints, wanted.keypoints, {}, fields, fields));
  const cli::GreyImage picture = cli::ReadImage(Temporary() / "a.png");
  CHECK(picture.width == image.width);
  CHECK(picture.pixels != image.pixels);
}

TEST_CASE("match finds a turned image, from pictures or from feature files") {
  SaveTurnedPair();
  const auto result = Slotbench("match a.pgm b.pgm --threshold 20 --homography h.txt --csv m.csv");
  INFO(result.out, result.err);
  const std::string table = LoadText("m.csv");
  const auto matches = std::ranges::count(table, '\n') - 1;
  const int correct = std::stoi(result.out.substr(result.out.find('\n')));
  CHECK(Has(result.out, fmt::format(", {} matches\n", matches)));
  CHECK(correct > 100);
  CHECK(correct * 100 > matches * 95);
  CHECK(cli::ReadImage(Temporary() / "a-b.matches.png").width == 540);

  REQUIRE(Slotbench("features b.pgm --threshold 20 -o b.json").status == 0);
  CHECK(Slotbench("match a.pgm b.json --threshold 20 --homography h.txt").out == result.out);
  CHECK(Has(Slotbench("match a.pgm b.json --upright").err, "different --upright"));
  SaveText("h.txt", "1 0 1000 0 1 0 0 0 1");
  CHECK(Has(Slotbench("match b.json b.json --homography h.txt").out, "\n0 correct"));
}

TEST_CASE("bad input to features and match is named, and the output is kept") {
  SaveTurnedPair();
  SaveText("pairs.txt", "1 0\n\n2 60\n");
  SaveText("eight.txt", "1 0\n2 0\n3 0\n4 0\n5 0\n6 0\n7 0\n8 0\n");
  SaveText("kept", "kept");
  for (const auto& [arguments, message] :
       {std::pair{"features a.pgm --pairs pairs.txt", "pairs.txt:3: "},
        {"features a.pgm --pairs eight.txt --bits 16", "has only 8 pairs"},
        {"features a.pgm --mask b.pgm", "b.pgm is 240x300 but a.pgm is 300x240"},
        {"features a.pgm --threshold 0", "1 to 255"},
        {"features a.pgm --picture ./a.pgm", "is also an input"},
        {"match a.pgm b.pgm --homography pairs.txt", "pairs.txt:1: "},
        {"match a.pgm b.pgm --ratio 2", "0 to 1"},
        {"match a.pgm missing.pgm", "missing.pgm"}}) {
    const auto result = Slotbench(std::string(arguments) + " -o kept");
    INFO(arguments, ": ", result.err);
    CHECK(result.status == 2);
    CHECK(Has(result.err, message));
  }
  CHECK(LoadText("kept") == "kept");
}

TEST_CASE("a feature file of format 1 opens, and a damaged one is refused") {
  const std::string text = R"({"format": 1, "width": 40, "height": 30, "brisk": {"threshold": 30,
    "octaves": 3, "max_keypoints": 0, "interpolate_layers": true, "pattern_scale": 1, "upright": false,
    "pairs": [[1,0], [2,0], [3,0], [4,0], [5,0], [6,0], [7,0], [8,0], [9,0]]}, "keypoints": [
    {"x": 20.5, "y": 15, "size": 12, "angle": 90, "response": 40, "layer": 0, "descriptor": "a501"}]})";
  const FeatureFile file = DecodeFeatures(text, "");
  CHECK(file.features.descriptors == std::vector<uint8_t>{0xA5, 1});
  CHECK(file.features.keypoints.at(0).x == 20.5);
  for (const auto& [from, to, cause] :
       {std::array<std::string, 3>{"t\": 1", "t\": 2", "only format 1"},
        {"a501", "a5", "wrong length"},
        {"a501", "a50g", "hexadecimal"},
        {"[9,0]", "[9,60]", "0 to 59"},
        {"20.5", "1e30", "beyond"},
        {"20.5", "1e300", "x is not a number from"},
        {"\"octaves\": 3", "\"octaves\": 1e30", "octaves is not a whole number"},
        {"[\n", "[7,", "not a list of objects"},
        {"20.5", std::string(99999, '['), "nested too deeply"},
        {"\"size\"", "\"side\"", "size"},
        {"}]}", "", "parse error"}}) {
    const std::string damaged = std::string(text).replace(text.find(from), from.size(), to);
    CHECK_THROWS_WITH_AS(DecodeFeatures(damaged, "f.json"), doctest::Contains(cause.c_str()),
                         cli::UsageError);
  }
}

TEST_CASE("a homography reads the same however it was saved") {
  for (const char* text :
       {"1 0 2.5\n0 1 -3\n0 0 1", "\xEF\xBB\xBF# H\r\n1,0,+25e-1\r\n\r\n0;1;-3\r\n0\t0\t1.0\r\n"}) {
    CHECK(ParseHomography(text, "").elements ==
          std::array<double, 9>{1, 0, 2.5, 0, 1, -3, 0, 0, 1});
  }
  for (const auto& [text, cause] : {std::pair{"1;0;2,5\n0;1;0\n0;0;1", "h:1: "},
                                    {"1 0 0\n0 1 0", "three rows"},
                                    {"1 0 0\n0 1 nan\n0 0 1", "h:2: \"nan\""},
                                    {"1 0 0\n0 1 0\n0 0 1\n1 1 1", "h:4: "},
                                    {"1 2 3\n2 4 6\n0 0 1", "singular"}}) {
    CHECK_THROWS_WITH_AS(ParseHomography(text, "h"), doctest::Contains(cause), cli::UsageError);
  }
}

}  // namespace
}  // namespace slotbench::tools
