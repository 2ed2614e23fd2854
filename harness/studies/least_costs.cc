#include "harness/studies/least_costs.h"

#include <opencv2/imgproc.hpp>
#include <span>

#include "harness/studies/pictures.h"

namespace slotbench::studies {
namespace {

struct Best {
  int cost = std::numeric_limits<int>::max();
  int disparity = 0;

  void Offer(int new_cost, int new_disparity) {
    if (new_cost <= cost) *this = {new_cost, new_disparity};
  }
};

struct Winners {
  Best exact;
  Best wrapped;
  Best saturated;
  bool overflowing = false;
};

cv::Mat WithMargin(const cli::GreyImage& image, int margin, int more_on_left) {
  cv::Mat padded;
  cv::copyMakeBorder(AsMat(image), padded, margin, margin, margin + more_on_left, margin,
                     cv::BORDER_REPLICATE);
  return padded;
}

}  // namespace

LeastCosts FindLeastCosts(const cli::ImagePair& pair, const SadOptions& options) {
  constexpr int kMost = std::numeric_limits<uint16_t>::max();
  const int radius = options.block / 2;
  const cv::Mat left = WithMargin(pair.left, radius, 0);
  const cv::Mat right = WithMargin(pair.right, radius, options.disparities);
  std::vector<Winners> pixels(pair.left.pixels.size());
  cv::Mat differences;
  cv::Mat costs;
  for (int d = 0; d < options.disparities; ++d) {
    const int start = options.disparities - d;
    cv::absdiff(left, right.colRange(start, start + left.cols), differences);
    cv::boxFilter(differences, costs, CV_32S, {options.block, options.block}, {-1, -1}, false);
    auto pixel = pixels.begin();
    for (int y = 0; y < pair.left.height; ++y) {
      for (const int cost : std::span(costs.ptr<int>(y + radius, radius), pair.left.width)) {
        pixel->exact.Offer(cost, d);
        pixel->wrapped.Offer(cost & kMost, d);
        pixel->saturated.Offer(std::min(cost, kMost), d);
        pixel++->overflowing |= cost > kMost;
      }
    }
  }
  LeastCosts least;
  for (const Winners& pixel : pixels) {
    least.sorted.push_back(pixel.exact.cost);
    least.overflowing += int{pixel.overflowing};
    least.wrong_wrapped += int{pixel.wrapped.disparity != pixel.exact.disparity};
    least.wrong_saturated += int{pixel.saturated.disparity != pixel.exact.disparity};
  }
  std::ranges::sort(least.sorted);
  return least;
}

}  // namespace slotbench::studies
