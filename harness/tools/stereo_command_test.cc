// `slotbench stereo`, as a user runs it.

#include <cmath>
#include <regex>

#include "harness/cli/errors.h"
#include "harness/cli/files.h"
#include "harness/cli/image_file.h"
#include "harness/cli/scene.h"
#include "harness/probes/command.h"
#include "harness/tools/accuracy.h"
#include "harness/tools/calibration.h"

namespace slotbench::tools {
namespace {

using testing::Has;
using testing::Slotbench;
using testing::Temporary;

std::string Saved(const std::string& name) { return cli::ReadFile(Temporary() / name, 1 << 24); }

void SavePgm(const std::string& name, const cli::GreyImage& image) {
  cli::WriteFile(Temporary() / name, "P5 " + std::to_string(image.width) + " " +
                                         std::to_string(image.height) + " 255\n" +
                                         std::string(image.pixels.begin(), image.pixels.end()));
}

// A pair whose disparity is 5 everywhere, as `left right` on a command line.
std::string ShiftedPair() {
  const cli::GreyImage left = cli::GenerateScene(96, 48).left;
  cli::GreyImage right = left;
  std::rotate(right.pixels.begin(), right.pixels.begin() + 5, right.pixels.end());
  SavePgm("left image", left);
  SavePgm("right.png", right);
  return "stereo 'left image' right.png ";
}

std::string Succeed(const std::string& arguments) {
  const testing::Result result = Slotbench(arguments);
  INFO(arguments, "\n", result.err);
  REQUIRE(result.status == 0);
  return result.out;
}

double BadPixels(const std::string& out) {
  std::smatch figure;
  REQUIRE(std::regex_search(out, figure, std::regex("bad pixels +([0-9.]+)%")));
  return std::stod(figure[1]);
}

TEST_CASE("every method finds a shift, and every format holds it") {
  const std::string stereo = ShiftedPair() + "--disparities 10 --block 9 ";
  for (const char* method : {"sad", "integral", "adaptive", "bm"}) {
    Succeed(stereo + "-o out.pfm --method " + method);
    CHECK(std::abs(DecodePfm(Saved("out.pfm"), "").view().At(50, 20) - 5) < 0.2);
  }
  const FloatImage floats = DecodePfm(Saved("out.pfm"), "");
  CHECK(std::isinf(floats.view().At(12, 20)));
  CHECK(std::isfinite(floats.view().At(13, 20)));

  Succeed(stereo + "-o kitti.png --format kitti");
  const auto levels = cli::DecodeLevels(Saved("kitti.png"), "");
  CHECK(levels.view().At(12, 20) == 0);
  CHECK(levels.view().At(50, 20) == floats.view().At(50, 20) * 256);
  CHECK(BadPixels(Succeed(stereo + "--truth kitti.png --truth-scale 256")) == 0);

  Succeed(stereo + "-o picture.PNG");
  const cli::GreyImage picture = cli::ReadImage(Temporary() / "picture.PNG");
  CHECK(picture.view().At(12, 20) == 0);
  CHECK(picture.view().At(50, 20) > 100);

  Succeed(stereo + "--depth depth.pfm --focal 700 --baseline 0.12 --doffs 2");
  const FloatImage depth = DecodePfm(Saved("depth.pfm"), "");
  CHECK(depth.view().At(50, 20) == doctest::Approx(84 / (floats.view().At(50, 20) + 2)));
  CHECK(std::isinf(depth.view().At(12, 20)));
}

TEST_CASE("a refused command names the cause, and leaves the output as it was") {
  const std::string stereo = ShiftedPair();
  SavePgm("small.pgm", cli::GreyImage::Blank(4, 4));
  SavePgm("black.pgm", cli::GreyImage::Blank(96, 48));
  cli::WriteFile(Temporary() / "cut.pgm", Saved("right.png").substr(0, 999));
  cli::WriteFile(Temporary() / "calib.txt",
                 "cam0=[1 0 0;0 1 0;0 0 1]\ndoffs=0\nbaseline=1\nwidth=9");
  cli::WriteFile(Temporary() / "kept.pfm", "earlier");
  for (const auto& [arguments, cause] : std::vector<std::pair<std::string, std::string>>{
           {"stereo right.png small.pgm", "right.png is 96x48 but small.pgm is 4x4"},
           {"stereo right.png cut.pgm", "cannot decode cut.pgm"},
           {stereo + "--block 8", "the block must be odd"},
           {stereo + "--method adaptive --block 59", "from 3 to 57"},
           {stereo + "--method sad --speckle-size 9",
            "--speckle-size does not apply to --method sad"},
           {stereo + "--no-fill", "does not apply to --method bm"},
           {stereo + "--disparities 0", "1 to 2048 disparities"},
           {stereo + "--truth black.pgm", "give --truth-scale"},
           {stereo + "--truth black.pgm --truth-scale nan", "not a number above 0"},
           {stereo + "--truth black.pgm --truth-scale 1", "no known disparity"},
           {stereo + "--truth small.pgm --truth-scale 1", "small.pgm is for 4x4 pixels"},
           {stereo + "--truth kept.pfm", "kept.pfm is also an input"},
           {stereo + "--depth kept.pfm --calib calib.txt", "kept.pfm is named for two outputs"},
           {stereo + "--depth d.pfm", "--depth needs --calib"},
           {stereo + "--depth d.pfm --calib calib.txt", "calib.txt is for 9x48 pixels"},
           {"stereo right.png 'left image' --min-disparity -9 --disparities 9 --format kitti",
            "KITTI's format holds"}}) {
    const testing::Result result = Slotbench(arguments + " -o kept.pfm");
    INFO(arguments, "\n", result.err);
    CHECK(result.status == 2);
    CHECK(Has(result.err, cause));
    CHECK(Saved("kept.pfm") == "earlier");
  }
  CHECK(Has(Slotbench(stereo + "-o out.tiff").err, "give --format"));
}

TEST_CASE("accuracy counts a missing answer as bad, and skips unknown and masked pixels") {
  const float none = INFINITY;
  FloatImage truth{6, 1, {1, 1, 1, 1, none, 1}};
  ApplyMask({6, 1, {255, 255, 255, 255, 255, 128}}, truth);
  const Accuracy accuracy = Score({6, 1, {1, 2, 3, none, 9, 9}}, truth, 1);
  CHECK(accuracy.BadPercent() == 50);
  CHECK(accuracy.DensityPercent() == 75);
  CHECK(accuracy.MeanError() == 1);
}

TEST_CASE("a calibration reads as it is typed, or names the line") {
  const Calibration typed = ParseCalibration(
      "\xEF\xBB\xBF cam0 = [700.5, 0, 300;\r\n 0, 700.5, 200;\r\n 0, 0, 1]\r\n# note\r\n\r\n"
      "cam1=[700.5 0 310; 0 700.5 200; 0 0 1]\r\nBaseline=\t1.2e2 # mm\rndisp=70",
      "");
  CHECK(std::tuple(typed.focal, typed.baseline, typed.offset, typed.disparities, typed.width) ==
        std::tuple(700.5, 120, 10, 70, std::nullopt));

  const std::string camera = "cam0=[7 0 3; 0 7 2; 0 0 1]\ndoffs=0\n";
  for (const auto& [rest, cause] : {std::pair{"", "has no line baseline="},
                                    {"baseline=1,5", "line 3: baseline must be one number"},
                                    {"baseline=12 cm", "no unit"},
                                    {"baseline=-1", "must be above 0"},
                                    {"baseline=1\nbaseline=2", "more than once"},
                                    {"baseline=1\nndisp=1e99", "line 4: ndisp must be a whole"}}) {
    CHECK_THROWS_WITH_AS(ParseCalibration(camera + rest, "calib.txt"), doctest::Contains(cause),
                         cli::UsageError);
  }
}

TEST_CASE("Middlebury's files give the figures known for them" *
          doctest::skip(testing::Data().empty())) {
  const auto scene = [](const std::string& name, const std::string& truth) {
    const std::string at = " '" + (testing::Data() / "stereo" / name).string() + "'/";
    return "stereo" + at + "left.png" + at + "right.png --mask" + at + "mask.png --truth" + at +
           truth;
  };
  // cv::StereoBM's figure, measured apart from this program and its conversion to grey.
  CHECK(BadPixels(
            Succeed(scene("tsukuba", "truth.png --truth-scale 16 --disparities 16 --block 9"))) ==
        doctest::Approx(13.5).epsilon(0.02));
  const std::string out =
      Succeed(scene("piano", "truth.pfm --method adaptive --depth depth.pfm --calib '") +
              (testing::Data() / "stereo/piano/calib.txt'").string());
  CHECK(Has(out, "disparities 0 to 64"));
  CHECK(BadPixels(out) < 15);
}

}  // namespace
}  // namespace slotbench::tools
