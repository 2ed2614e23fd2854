#include <opencv2/calib3d.hpp>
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

}  // namespace

uint64_t Sad(Image a, Image b) {
  return static_cast<uint64_t>(cv::norm(Wrap(a, CV_8U), Wrap(b, CV_8U), cv::NORM_L1));
}

void Resize(Image image, ImageView<uint8_t> out) {
  if (out.empty()) return;
  const cv::Mat target = Wrap(out, CV_8U);
  cv::resize(Wrap(image, CV_8U), target, target.size(), 0, 0, cv::INTER_AREA);
}

Case::Run StereoBm(Image left, Image right, const SadOptions& options, ImageView<uint16_t> out) {
  const cv::Ptr<cv::StereoBM> matcher = cv::StereoBM::create(options.disparities, options.block);
  matcher->setUniquenessRatio(0);
  matcher->setTextureThreshold(0);
  return [=] { matcher->compute(Wrap(left, CV_8U), Wrap(right, CV_8U), Wrap(out, CV_16S)); };
}

}  // namespace slotbench::suite::opencv
