#pragma once

#include <slotbench/opencv/views.h>
#include <slotbench/stereo.h>

#include <opencv2/calib3d.hpp>

namespace slotbench::opencv {

// A cv::StereoBM that gives the same disparities, on as many threads as cv::setNumThreads allows.
// It takes any number of disparities, and its CV_32F output is the 16-bit one over 16.
class StereoBM final : public cv::StereoBM {
 public:
  // As in OpenCV, 0 disparities means 64.
  static cv::Ptr<cv::StereoBM> create(int disparities = 0, int block = 21) {
    auto matcher = cv::makePtr<StereoBM>();
    if (disparities > 0) matcher->setNumDisparities(disparities);
    matcher->setBlockSize(block);
    return matcher;
  }

  void compute(cv::InputArray left, cv::InputArray right, cv::OutputArray disparity) override {
    if (left.type() != CV_8UC1 || right.type() != CV_8UC1) {
      CV_Error(cv::Error::StsUnsupportedFormat, "both images must be CV_8UC1");
    }
    const int type = disparity.fixedType() ? disparity.type() : CV_16SC1;
    if (type != CV_16SC1 && type != CV_32FC1) {
      CV_Error(cv::Error::StsUnsupportedFormat, "the disparity must be CV_16SC1 or CV_32FC1");
    }
    const cv::Mat left_image = left.getMat();
    const cv::Mat right_image = right.getMat();
    if (type == CV_16SC1) disparity.create(left_image.size(), type);
    const cv::Mat sixteenths =
        type == CV_16SC1 ? disparity.getMat() : cv::Mat(left_image.size(), CV_16SC1);
    Configure(left_image.size());
    ThrowUnlessOk(matcher_.Compute(View<const uint8_t>(left_image),
                                   View<const uint8_t>(right_image), View<int16_t>(sixteenths)));
    if (type != CV_16SC1) sixteenths.convertTo(disparity, type, 1.0 / kDisparityScale);
  }

  int getMinDisparity() const override { return options().min_disparity; }
  void setMinDisparity(int value) override { options().min_disparity = value; }
  int getNumDisparities() const override { return options().disparities; }
  void setNumDisparities(int value) override { options().disparities = value; }
  int getBlockSize() const override { return options().block; }
  void setBlockSize(int value) override { options().block = value; }
  int getSpeckleWindowSize() const override { return options().speckle_size; }
  void setSpeckleWindowSize(int value) override { options().speckle_size = value; }
  int getSpeckleRange() const override { return options().speckle_range; }
  void setSpeckleRange(int value) override { options().speckle_range = value; }
  int getDisp12MaxDiff() const override { return options().left_right_tolerance; }
  void setDisp12MaxDiff(int value) override { options().left_right_tolerance = value; }
  int getPreFilterType() const override { return prefilter_; }
  void setPreFilterType(int value) override { prefilter_ = value; }
  int getPreFilterSize() const override { return options().prefilter_size; }
  void setPreFilterSize(int value) override { options().prefilter_size = value; }
  int getPreFilterCap() const override { return options().prefilter_cap; }
  void setPreFilterCap(int value) override { options().prefilter_cap = value; }
  int getTextureThreshold() const override { return options().texture_threshold; }
  void setTextureThreshold(int value) override { options().texture_threshold = value; }
  int getUniquenessRatio() const override { return options().uniqueness_ratio; }
  void setUniquenessRatio(int value) override { options().uniqueness_ratio = value; }
  cv::Rect getROI1() const override { return left_roi_; }
  void setROI1(cv::Rect value) override { left_roi_ = value; }
  cv::Rect getROI2() const override { return right_roi_; }
  void setROI2(cv::Rect value) override { right_roi_ = value; }

  // OpenCV ignores this one too.
  int getSmallerBlockSize() const override { return 0; }
  void setSmallerBlockSize(int /*value*/) override {}

  // Settings files pass between the two, in OpenCV's own format.
  void write(cv::FileStorage& file) const override {
    const cv::Ptr<cv::StereoBM> theirs = cv::StereoBM::create();
    CopySettings(*this, *theirs);
    theirs->write(file);
  }

  void read(const cv::FileNode& node) override {
    const cv::Ptr<cv::StereoBM> theirs = cv::StereoBM::create();
    theirs->read(node);
    CopySettings(*theirs, *this);
  }

 private:
  StereoOptions& options() { return matcher_.options(); }
  const StereoOptions& options() const { return matcher_.options(); }

  static void CopySettings(const cv::StereoBM& from, cv::StereoBM& to) {
    to.setMinDisparity(from.getMinDisparity());
    to.setNumDisparities(from.getNumDisparities());
    to.setBlockSize(from.getBlockSize());
    to.setSpeckleWindowSize(from.getSpeckleWindowSize());
    to.setSpeckleRange(from.getSpeckleRange());
    to.setDisp12MaxDiff(from.getDisp12MaxDiff());
    to.setPreFilterType(from.getPreFilterType());
    to.setPreFilterSize(from.getPreFilterSize());
    to.setPreFilterCap(from.getPreFilterCap());
    to.setTextureThreshold(from.getTextureThreshold());
    to.setUniquenessRatio(from.getUniquenessRatio());
    to.setROI1(from.getROI1());
    to.setROI2(from.getROI2());
  }

  void Configure(cv::Size size) {
    if (prefilter_ != PREFILTER_XSOBEL && prefilter_ != PREFILTER_NORMALIZED_RESPONSE) {
      CV_Error(cv::Error::StsOutOfRange,
               "the prefilter must be x-Sobel or the normalised response");
    }
    options().prefilter =
        prefilter_ == PREFILTER_XSOBEL ? Prefilter::kXSobel : Prefilter::kNormalizedResponse;
    const auto or_whole = [&](cv::Rect roi) { return roi.empty() ? cv::Rect({}, size) : roi; };
    const cv::Rect valid =
        cv::getValidDisparityROI(or_whole(left_roi_), or_whole(right_roi_), getMinDisparity(),
                                 getNumDisparities(), getBlockSize());
    options().region = Rectangle{valid.x, valid.y, valid.width, valid.height};
    matcher_.parallel() = Threads();
  }

  slotbench::StereoMatcher matcher_;
  int prefilter_ = PREFILTER_XSOBEL;
  cv::Rect left_roi_;
  cv::Rect right_roi_;
};

}  // namespace slotbench::opencv
