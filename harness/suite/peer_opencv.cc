#include <opencv2/calib3d.hpp>
#include <opencv2/features2d.hpp>
#include <opencv2/imgproc.hpp>

#include "harness/suite/peers.h"

namespace slotbench::suite::opencv {
namespace {

template <typename T>
cv::Mat Wrap(ImageView<T> view, int type) {
  [[maybe_unused]] static const bool kOneThread = (cv::setNumThreads(0), true);
  return {view.height, view.width, type, const_cast<std::remove_const_t<T>*>(view.data),
          static_cast<size_t>(view.stride) * sizeof(T)};
}

// Its tables take 47 MB, so they are made only if it runs.
template <class Use>
Case::Run WithBrisk(const BriskOptions& options, const Use& use) {
  return [=, brisk = cv::Ptr<cv::BRISK>(), keypoints = std::vector<cv::KeyPoint>(),
          descriptors = cv::Mat()]() mutable {
    if (!brisk) {
      brisk = cv::BRISK::create(options.threshold, options.octaves, options.pattern_scale);
    }
    use(*brisk, keypoints, descriptors);
  };
}

}  // namespace

uint64_t Sad(Image a, Image b) {
  return static_cast<uint64_t>(cv::norm(Wrap(a, CV_8U), Wrap(b, CV_8U), cv::NORM_L1));
}

void Resize(Image image, ImageView<uint8_t> out) {
  if (out.empty()) return;
  const cv::Mat target = Wrap(out, CV_8U);
  cv::resize(Wrap(image, CV_8U), target, target.size(), 0, 0, cv::INTER_AREA);
}

Case::Run BriskDetect(Image image, const BriskOptions& options) {
  return WithBrisk(options, [=](cv::BRISK& brisk, std::vector<cv::KeyPoint>& keypoints, cv::Mat&) {
    brisk.detect(Wrap(image, CV_8U), keypoints);
  });
}

Case::Run BriskDescribe(Image image, const BriskOptions& options,
                        const std::vector<Keypoint>& keypoints) {
  std::vector<cv::KeyPoint> given;
  given.reserve(keypoints.size());
  for (const Keypoint& keypoint : keypoints) {
    given.emplace_back(keypoint.x, keypoint.y, keypoint.size);
  }
  return WithBrisk(options,
                   [=](cv::BRISK& brisk, std::vector<cv::KeyPoint>& kept, cv::Mat& descriptors) {
                     kept = given;
                     brisk.compute(Wrap(image, CV_8U), kept, descriptors);
                   });
}

Case::Run BriskDetectAndDescribe(Image image, const BriskOptions& options) {
  return WithBrisk(
      options, [=](cv::BRISK& brisk, std::vector<cv::KeyPoint>& keypoints, cv::Mat& descriptors) {
        brisk.detectAndCompute(Wrap(image, CV_8U), cv::noArray(), keypoints, descriptors);
      });
}

void FindNearestTwo(DescriptorRows query, DescriptorRows train, ImageView<int32_t> out) {
  std::vector<std::vector<cv::DMatch>> nearest;
  cv::BFMatcher(cv::NORM_HAMMING).knnMatch(Wrap(query, CV_8U), Wrap(train, CV_8U), nearest, 2);
  for (int i = 0; i < query.height; ++i) {
    int32_t* fields = out.Row(i);
    std::fill_n(fields, out.width, -1);
    for (const cv::DMatch& match : nearest[i]) {
      *fields++ = match.trainIdx;
      *fields++ = static_cast<int32_t>(match.distance);
    }
  }
}

Case::Run StereoBm(Image left, Image right, const StereoOptions& options, ImageView<int16_t> out) {
  const cv::Ptr<cv::StereoBM> matcher = cv::StereoBM::create(options.disparities, options.block);
  matcher->setMinDisparity(options.min_disparity);
  matcher->setPreFilterType(static_cast<int>(options.prefilter));
  matcher->setPreFilterSize(options.prefilter_size);
  matcher->setPreFilterCap(options.prefilter_cap);
  matcher->setTextureThreshold(options.texture_threshold);
  matcher->setUniquenessRatio(options.uniqueness_ratio);
  matcher->setDisp12MaxDiff(options.left_right_tolerance);
  matcher->setSpeckleWindowSize(options.speckle_size);
  matcher->setSpeckleRange(options.speckle_range);
  return [=] { matcher->compute(Wrap(left, CV_8U), Wrap(right, CV_8U), Wrap(out, CV_16S)); };
}

Case::Run StereoSgbm(Image left, Image right, int disparities, ImageView<int16_t> out) {
  const auto matcher = cv::StereoSGBM::create(0, disparities, 5, 200, 800);
  matcher->setMode(cv::StereoSGBM::MODE_SGBM_3WAY);
  return [=] { matcher->compute(Wrap(left, CV_8U), Wrap(right, CV_8U), Wrap(out, CV_16S)); };
}

}  // namespace slotbench::suite::opencv
