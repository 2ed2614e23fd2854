// Our BRISK beside OpenCV's, both as a cv::Feature2D.

#include <fmt/core.h>
#include <slotbench/match.h>
#include <slotbench/opencv/features.h>

#include "harness/cli/files.h"
#include "harness/cli/image_file.h"
#include "harness/cli/scene.h"
#include "harness/probes/command.h"
#include "harness/tools/homography.h"

namespace slotbench::tools {
namespace {

cv::Mat CopyToMat(cli::GreyImage image) {
  return cv::Mat(image.height, image.width, CV_8U, image.pixels.data()).clone();
}

struct CvFeatures {
  CvFeatures(cv::Feature2D& brisk, const cv::Mat& image, const cv::Mat& mask = {}) {
    brisk.detectAndCompute(image, mask, keypoints, descriptors);
  }

  DescriptorRows rows() const {
    return {descriptors.data, descriptors.cols, descriptors.rows, descriptors.cols};
  }

  std::vector<cv::KeyPoint> keypoints;
  cv::Mat descriptors;
};

// Before 4.13, OpenCV reads two corners of each box from the wrong pixels.
constexpr double kMostMeanDistance = CV_VERSION_MAJOR * 100 + CV_VERSION_MINOR >= 413 ? 3 : 6;

// Describes their keypoints again, and returns the sum of the distances.
double DistanceFrom(const CvFeatures& theirs, cv::Feature2D& ours, const cv::Mat& image) {
  std::vector<cv::KeyPoint> keypoints = theirs.keypoints;
  cv::Mat descriptors;
  ours.compute(image, keypoints, descriptors);
  REQUIRE(keypoints.size() == theirs.keypoints.size());
  return keypoints.empty() ? 0 : cv::norm(descriptors, theirs.descriptors, cv::NORM_HAMMING);
}

struct Tally {
  void Add(const CvFeatures& a, const CvFeatures& b, const Homography& truth) {
    std::vector<Match> found;
    REQUIRE(HammingMatcher().FindMatches(a.rows(), b.rows(), found).ok());
    for (const Match& match : found) {
      const cv::Point2f from = a.keypoints[match.query].pt;
      const cv::Point2f to = b.keypoints[match.train].pt;
      correct += int{truth.Joins({from.x, from.y}, {to.x, to.y}, 3)};
      ++matches;
    }
  }

  double precision() const { return 100.0 * correct / matches; }

  int correct = 0;
  int matches = 0;
};

TEST_CASE("the adapter takes colour, masks and views, and fills every field") {
  const cv::Mat grey = CopyToMat(cli::GenerateScene(260, 200, 1).left)(cv::Rect(7, 3, 240, 190));
  const cv::Ptr<cv::Feature2D> brisk = opencv::Brisk::create(20);
  const CvFeatures wanted(*brisk, grey.clone());
  REQUIRE(wanted.keypoints.size() > 50);
  CHECK(wanted.descriptors.size() ==
        cv::Size(brisk->descriptorSize(), static_cast<int>(wanted.keypoints.size())));
  CHECK(cv::norm(CvFeatures(*brisk, grey).descriptors, wanted.descriptors) == 0);
  for (const int conversion : {cv::COLOR_GRAY2BGR, cv::COLOR_GRAY2BGRA}) {
    cv::Mat colour;
    cv::cvtColor(grey, colour, conversion);
    CHECK(cv::norm(CvFeatures(*brisk, colour).descriptors, wanted.descriptors) == 0);
  }

  cv::Mat right_half = cv::Mat::zeros(grey.size(), CV_8U);
  right_half.colRange(120, 240) = 255;
  std::vector<cv::KeyPoint> keypoints;
  brisk->detect(grey, keypoints, right_half);
  CHECK(std::ssize(keypoints) ==
        std::ranges::count_if(wanted.keypoints, [](auto k) { return k.pt.x >= 119.5; }));
  const cv::KeyPoint last = keypoints.back();
  CHECK((last.angle >= 0 && last.response >= 20 && last.octave > 0 && last.size > 12 &&
         last.class_id == -1));

  keypoints = {{1, 1, 12}, {last.pt, last.size, 0, 5, 6, 7}};
  cv::Mat descriptors;
  brisk->compute(grey, keypoints, descriptors);
  REQUIRE(keypoints.size() == 1);
  CHECK(std::tie(keypoints[0].angle, keypoints[0].response, keypoints[0].octave,
                 keypoints[0].class_id) == std::tuple(last.angle, 5.0F, 6, 7));

  CHECK(CvFeatures(*brisk, grey(cv::Rect(0, 0, 5, 5))).descriptors.empty());
  CHECK_THROWS_AS(CvFeatures(*brisk, cv::Mat::zeros(40, 40, CV_16U)), cv::Exception);
  CHECK_THROWS_AS(opencv::Brisk::create(0), cv::Exception);
}

TEST_CASE("descriptors mix with OpenCV's at other pattern scales") {
  const cv::Mat image = CopyToMat(cli::GenerateScene(320, 240, 2).left);
  for (const float scale : {0.75F, 1.5F}) {
    const CvFeatures theirs(*cv::BRISK::create(20, 2, scale), image);
    REQUIRE(theirs.keypoints.size() > 50);
    const double mean =
        DistanceFrom(theirs, *opencv::Brisk::create(20, 2, scale), image) / theirs.descriptors.rows;
    CHECK(mean <= kMostMeanDistance);
  }
}

TEST_CASE("on the affine sequences, descriptors mix with OpenCV's and match as well" *
          doctest::skip(testing::Data().empty())) {
  const cv::Ptr<cv::Feature2D> their_brisk = cv::BRISK::create(60, 4);
  const cv::Ptr<cv::Feature2D> our_brisk = opencv::Brisk::create(60, 4);
  Tally ours;
  Tally theirs;
  double distance = 0;
  int keypoints = 0;
  for (const std::string sequence : {"graf", "boat", "bikes", "leuven", "ubc"}) {
    const auto folder = testing::Data() / "affine" / sequence;
    const auto extract = [&](int i) {
      const cv::Mat image = CopyToMat(
          cli::ReadImage(folder / fmt::format("img{}.{}", i, sequence == "boat" ? "pgm" : "png")));
      const std::array both{CvFeatures(*our_brisk, image), CvFeatures(*their_brisk, image)};
      distance += DistanceFrom(both[1], *our_brisk, image);
      keypoints += both[1].descriptors.rows;
      return both;
    };
    const std::array before{ours.correct, theirs.correct};
    const auto first = extract(1);
    for (int i = 2; i <= 6; ++i) {
      const auto file = folder / fmt::format("H1to{}p", i);
      const Homography truth = ParseHomography(cli::ReadFile(file, 1000), file);
      const auto other = extract(i);
      ours.Add(first[0], other[0], truth);
      theirs.Add(first[1], other[1], truth);
    }
    MESSAGE(fmt::format("{}: {} correct, OpenCV {}", sequence, ours.correct - before[0],
                        theirs.correct - before[1]));
    CHECK(ours.correct - before[0] >= 0.9 * (theirs.correct - before[1]));
  }
  MESSAGE(fmt::format("precision {:.1f}%, OpenCV {:.1f}%; descriptors {:.2f} bits from OpenCV {}",
                      ours.precision(), theirs.precision(), distance / keypoints, CV_VERSION));
  CHECK(ours.correct >= theirs.correct);
  CHECK(ours.precision() >= theirs.precision() - 1);
  CHECK(distance / keypoints <= kMostMeanDistance);
}

}  // namespace
}  // namespace slotbench::tools
