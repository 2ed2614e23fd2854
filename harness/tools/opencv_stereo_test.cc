// The stereo matchers beside OpenCV's own.

#include <slotbench/opencv.h>

#include <random>

#include "harness/cli/scene.h"
#include "harness/probes/command.h"
#include "harness/tools/accuracy.h"
#include "harness/tools/disparity_file.h"
#include "harness/tools/stereo_methods.h"

namespace slotbench::tools {
namespace {

cv::Mat AsMat(cli::GreyImage& image) {
  return {image.height, image.width, CV_8U, image.pixels.data()};
}

// Both matchers, which keep their scratch memory from one setting to the next.
struct Rivals {
  template <class Setter, typename T>
  void Set(Setter setter, T value) {
    for (const auto& matcher : {theirs, ours}) std::invoke(setter, *matcher, value);
  }

  // OpenCV writes nothing if no pixel is valid, and with a minimum disparity above 0 it spills into
  // the next row. So its output starts out invalid, and has padding to take the spill.
  int Differences(const cv::Mat& left, const cv::Mat& right) const {
    const int spill = std::max(theirs->getMinDisparity(), 0);
    const cv::Scalar invalid = InvalidDisparity(theirs->getMinDisparity());
    cv::Mat wanted = cv::Mat(left.rows, left.cols + spill, CV_16S, invalid).colRange(0, left.cols);
    cv::Mat found;
    theirs->compute(left.clone(), right.clone(), wanted);
    ours->compute(left, right, found);
    return cv::countNonZero(wanted != found);
  }

  cv::Ptr<cv::StereoBM> theirs = cv::StereoBM::create();
  cv::Ptr<cv::StereoBM> ours = opencv::StereoBM::create();
};

struct Middlebury {
  const char* name;
  int disparities;
  double truth_scale;  // 0 for a PFM.

  std::filesystem::path File(const char* file) const {
    return testing::Data() / "stereo" / name / file;
  }
  cli::ImagePair Pair() const { return cli::ReadPair(File("left.png"), File("right.png")); }

  FloatImage Truth() const {
    FloatImage truth = truth_scale > 0 ? ReadDisparity(File("truth.png"), truth_scale)
                                       : ReadDisparity(File("truth.pfm"), std::nullopt);
    if (exists(File("mask.png"))) ApplyMask(cli::ReadImage(File("mask.png")), truth);
    return truth;
  }
};

constexpr std::array<Middlebury, 7> kScenes{{{"tsukuba", 16, 16},
                                             {"venus", 32, 8},
                                             {"teddy", 64, 4},
                                             {"cones", 64, 4},
                                             {"reindeer", 128, 2},
                                             {"piano", 80, 0},
                                             {"adirondack", 80, 0}}};

TEST_CASE("no pixel differs from cv::StereoBM's over 1,200 random settings and views") {
  using Bm = cv::StereoBM;
  cli::Scene scene = cli::GenerateScene(400, 200);
  Rivals rivals;
  int with_answers = 0;
  for (uint32_t seed = 0; seed < 1200; ++seed) {
    INFO("seed ", seed);
    cv::RNG dice(std::mt19937{seed}());
    const auto maybe = [&](int usual, int least, int end) {
      return dice.uniform(0, 2) == 0 ? usual : dice.uniform(least, end);
    };
    const int block = 2 * dice.uniform(2, maybe(11, 3, 24)) + 1;
    const int disparities = 16 * dice.uniform(1, maybe(5, 2, 12));
    const int cap = maybe(31, 1, 64);
    const cv::Size size(disparities + block + dice.uniform(0, 140), block + dice.uniform(1, 40));
    rivals.Set(&Bm::setBlockSize, block);
    rivals.Set(&Bm::setNumDisparities, disparities);
    rivals.Set(&Bm::setMinDisparity, maybe(0, -70, 12));
    rivals.Set(&Bm::setPreFilterType, dice.uniform(0, 2));
    // OpenCV reads outside an image that is under half the prefilter's size.
    rivals.Set(&Bm::setPreFilterSize, 2 * dice.uniform(2, std::min(size.width, size.height)) + 1);
    rivals.Set(&Bm::setPreFilterCap, cap);
    rivals.Set(&Bm::setTextureThreshold, maybe(10, 0, cap * block * block / 2));
    rivals.Set(&Bm::setUniquenessRatio, maybe(15 * dice.uniform(0, 2), 0, maybe(30, 1, 400)));
    // Beyond these, OpenCV's check reads its costs at the wrong width.
    rivals.Set(&Bm::setDisp12MaxDiff, block <= 21 && cap <= 31 ? maybe(-1, 0, 3) : -1);
    rivals.Set(&Bm::setSpeckleWindowSize, maybe(0, 1, 200));
    rivals.Set(&Bm::setSpeckleRange, dice.uniform(-1, 40));
    for (const auto setter : {&Bm::setROI1, &Bm::setROI2}) {
      const cv::Point corner(dice.uniform(0, 9), dice.uniform(0, 3));
      const cv::Point end(size.width - dice.uniform(0, 9), size.height - dice.uniform(0, 3));
      rivals.Set(setter, seed % 5 == 0 ? cv::Rect(corner, end) : cv::Rect());
    }

    const cv::Rect view({dice.uniform(0, 400 - size.width), dice.uniform(0, 200 - size.height)},
                        size);
    const cv::Scalar bits = seed % 4 == 0 ? 0xC0 : 0xFF;  // Few levels make ties.
    const cv::Mat left = cv::Mat(AsMat(scene.left) & bits)(view);
    const cv::Mat right = cv::Mat(AsMat(scene.right) & bits)(view);
    CHECK(rivals.Differences(left, right) == 0);

    cv::Mat found;
    rivals.ours->compute(left, right, found);
    if (cv::countNonZero(found >= 16 * rivals.ours->getMinDisparity()) > 0) ++with_answers;
  }
  CHECK(with_answers > 800);
}

TEST_CASE("no pixel differs from cv::StereoBM's on real pairs" *
          doctest::skip(testing::Data().empty())) {
  for (const Middlebury& scene : kScenes) {
    INFO(std::string(scene.name));
    cli::ImagePair pair = scene.Pair();
    Rivals rivals;
    rivals.Set(&cv::StereoBM::setNumDisparities, scene.disparities);
    CHECK(rivals.Differences(AsMat(pair.left), AsMat(pair.right)) == 0);
    rivals.Set(&cv::StereoBM::setBlockSize, 15);
    rivals.Set(&cv::StereoBM::setSpeckleWindowSize, 100);
    rivals.Set(&cv::StereoBM::setSpeckleRange, 4);
    CHECK(rivals.Differences(AsMat(pair.left), AsMat(pair.right)) == 0);
    rivals.Set(&cv::StereoBM::setPreFilterType, cv::StereoBM::PREFILTER_NORMALIZED_RESPONSE);
    rivals.Set(&cv::StereoBM::setDisp12MaxDiff, 1);
    CHECK(rivals.Differences(AsMat(pair.left), AsMat(pair.right)) == 0);
  }
}

TEST_CASE("the adapter writes into a view or floats, throws, and shares settings files") {
  cli::Scene scene = cli::GenerateScene(160, 60);
  const cv::Mat left = AsMat(scene.left);
  const cv::Mat right = AsMat(scene.right);
  const cv::Ptr<cv::StereoBM> matcher = opencv::StereoBM::create(32, 9);
  cv::Mat packed;
  matcher->compute(left, right, packed);

  cv::Mat canvas(80, 200, CV_16S, cv::Scalar(-99));
  const cv::Mat view = canvas({7, 3, 160, 60});
  matcher->compute(left, right, view);
  CHECK(cv::norm(view, packed) == 0);
  CHECK(cv::countNonZero(canvas != -99) == 160 * 60);
  cv::Mat1f floats;
  matcher->compute(left, right, floats);
  CHECK(cv::norm(cv::Mat1s(floats * 16), packed) == 0);

  CHECK_THROWS_AS(matcher->compute(left, right.rowRange(0, 59), packed), cv::Exception);
  CHECK_THROWS_AS(matcher->compute(packed, packed, canvas), cv::Exception);

  matcher->setSpeckleRange(7);
  cv::FileStorage out(".yml", cv::FileStorage::WRITE | cv::FileStorage::MEMORY);
  matcher->write(out);
  const cv::FileStorage in(out.releaseAndGetString(),
                           cv::FileStorage::READ | cv::FileStorage::MEMORY);
  for (const auto& reader : {cv::StereoBM::create(), opencv::StereoBM::create()}) {
    reader->read(in.root());
    CHECK(std::pair(reader->getBlockSize(), reader->getSpeckleRange()) == std::pair(9, 7));
  }
}

TEST_CASE("adaptive has fewer bad pixels than cv::StereoSGBM on every real pair" *
          doctest::skip(testing::Data().empty())) {
  for (const Middlebury& scene : kScenes) {
    cli::ImagePair pair = scene.Pair();
    const FloatImage truth = scene.Truth();
    const auto sgbm = cv::StereoSGBM::create(0, scene.disparities, 5, 200, 800);
    sgbm->setMode(cv::StereoSGBM::MODE_SGBM_3WAY);
    cv::Mat1s sixteenths;
    sgbm->compute(AsMat(pair.left), AsMat(pair.right), sixteenths);
    const cli::Image<int16_t> raw{
        truth.width, truth.height, {sixteenths.begin(), sixteenths.end()}};
    const FloatImage theirs = raw.Map(
        [](int16_t value) { return value < 0 ? INFINITY : static_cast<float>(value) / 16; });

    StereoSettings settings;
    settings.method = StereoMethod::kAdaptive;
    settings.disparities = scene.disparities;
    const double our_bad = Score(MatchPair(pair, settings, {}, 1).disparity, truth, 1).BadPercent();
    const double their_bad = Score(theirs, truth, 1).BadPercent();
    MESSAGE(std::string(scene.name), ": adaptive ", our_bad, "%, SGBM ", their_bad, "%");
    CHECK(our_bad < their_bad);
  }
}

}  // namespace
}  // namespace slotbench::tools
