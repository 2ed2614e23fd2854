// slotbench's BRISK as a cv::Feature2D, in place of cv::BRISK:
//
//   cv::Ptr<cv::Feature2D> brisk = slotbench::opencv::Brisk::create(30, 3);
//   brisk->detectAndCompute(image, cv::noArray(), keypoints, descriptors);
#pragma once

#include <slotbench/brisk.h>
#include <slotbench/opencv/views.h>

#include <mutex>
#include <opencv2/features2d.hpp>
#include <opencv2/imgproc.hpp>
#include <vector>

namespace slotbench::opencv {

// It takes 8-bit grey, BGR or BGRA images, describes on OpenCV's threads, and reports failure by
// cv::Exception. Threads that share one take turns.
class Brisk final : public cv::Feature2D {
 public:
  explicit Brisk(const BriskOptions& options) : brisk_(options, Threads()) {
    ThrowUnlessOk(brisk_.status());
  }

  static cv::Ptr<Brisk> create(const BriskOptions& options) { return cv::makePtr<Brisk>(options); }

  static cv::Ptr<Brisk> create(int threshold = 30, int octaves = 3, float pattern_scale = 1) {
    BriskOptions options;
    options.threshold = threshold;
    options.octaves = octaves;
    options.pattern_scale = pattern_scale;
    return create(options);
  }

  // Given keypoints keep their other fields, and the mask does not apply to them.
  void detectAndCompute(cv::InputArray image, cv::InputArray mask,
                        std::vector<cv::KeyPoint>& keypoints, cv::OutputArray descriptors,
                        bool use_provided_keypoints = false) override {
    const std::lock_guard<std::mutex> lock(mutex_);
    const cv::Mat grey = Grey(image.getMat());
    if (use_provided_keypoints) {
      features_.keypoints.clear();
      for (const cv::KeyPoint& k : keypoints) {
        features_.keypoints.push_back(
            {k.pt.x, k.pt.y, k.size, k.angle, k.response, k.octave, k.class_id});
      }
      ThrowUnlessOk(brisk_.Describe(View<const uint8_t>(grey), features_));
    } else {
      const cv::Mat mask_pixels = mask.getMat();
      ThrowUnlessOk(brisk_.DetectAndDescribe(View<const uint8_t>(grey), features_,
                                             View<const uint8_t>(mask_pixels)));
    }
    keypoints.clear();
    for (const Keypoint& k : features_.keypoints) {
      keypoints.emplace_back(k.x, k.y, k.size, k.angle, k.response, k.layer, k.id);
    }
    if (!descriptors.needed()) return;
    cv::Mat(static_cast<int>(keypoints.size()), descriptorSize(), CV_8U,
            features_.descriptors.data())
        .copyTo(descriptors);
  }

  int descriptorSize() const override {
    return DescriptorBytes(static_cast<int>(brisk_.pairs().size()));
  }
  int descriptorType() const override { return CV_8U; }
  int defaultNorm() const override { return cv::NORM_HAMMING; }
  bool empty() const override { return false; }
  cv::String getDefaultName() const override { return "Feature2D.slotbench.BRISK"; }

 private:
  cv::Mat Grey(const cv::Mat& image) {
    if (image.empty() || (image.type() != CV_8UC3 && image.type() != CV_8UC4)) return image;
    cv::cvtColor(image, grey_, image.channels() == 3 ? cv::COLOR_BGR2GRAY : cv::COLOR_BGRA2GRAY);
    return grey_;
  }

  std::mutex mutex_;
  slotbench::Brisk brisk_;
  Features features_;
  cv::Mat grey_;
};

}  // namespace slotbench::opencv
