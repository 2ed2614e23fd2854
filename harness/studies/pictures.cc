#include "harness/studies/pictures.h"

#include <cmath>
#include <opencv2/imgproc.hpp>

namespace slotbench::studies {
namespace {

// As in photographs, each octave of sizes covers about the same area.
cv::Mat PaintShapes(uint64_t seed, cv::Size size) {
  cv::RNG random(2 * seed + 1);
  cv::Mat poster(size, CV_8U, cv::Scalar(128));
  for (int side = 256; side >= 16; side /= 2) {
    for (int left = size.area() / (2 * side * side) + 1; left > 0; --left) {
      const auto up_to = [&](int most) { return random.uniform(0.F, static_cast<float>(most)); };
      const cv::RotatedRect box{
          {up_to(size.width), up_to(size.height)}, {4 + up_to(side), 4 + up_to(side)}, up_to(180)};
      const cv::Scalar shade(128 + random.gaussian(55));
      if (random.uniform(0, 3) == 0) {
        cv::ellipse(poster, box, shade, cv::FILLED, cv::LINE_AA);
        continue;
      }
      std::array<cv::Point2f, 4> corners;
      box.points(corners.data());
      cv::fillConvexPoly(poster, std::vector<cv::Point>(corners.begin(), corners.end()), shade,
                         cv::LINE_AA);
    }
  }
  return poster;
}

cv::Matx33d Shift(double x, double y) { return {1, 0, x, 0, 1, y, 0, 0, 1}; }

cv::Matx33d MoveCamera(int view, cv::Size size, cv::RNG& random) {
  const auto wobble = [&](double step) { return view * random.uniform(-step, step); };
  const double angle = wobble(0.5);
  const double zoom = std::exp(wobble(0.2));
  const cv::Matx33d turn(zoom * std::cos(angle), -zoom * std::sin(angle), 0, zoom * std::sin(angle),
                         zoom * std::cos(angle), 0, 0, 0, 1);
  const cv::Matx33d tilt{1 / (1 + 0.15 * view),    0, 0, 0, 1, 0, wobble(0.1 / size.width),
                         wobble(0.1 / size.width), 1};
  const double x = size.width / 2.0;
  const double y = size.height / 2.0;
  return Shift(x, y) * turn * tilt * Shift(-x, -y);
}

}  // namespace

cv::Mat AsMat(const cli::GreyImage& image) {
  return {image.height, image.width, CV_8U, const_cast<uint8_t*>(image.pixels.data())};
}

cli::GreyImage AsImage(const cv::Mat& pixels) {
  auto image = cli::GreyImage::Blank(pixels.cols, pixels.rows);
  pixels.copyTo(AsMat(image));
  return image;
}

cli::GreyImage Resized(const cli::GreyImage& image, cli::Size size) {
  auto resized = cli::GreyImage::Blank(size.width, size.height);
  cv::resize(AsMat(image), AsMat(resized), {size.width, size.height}, 0, 0,
             size.width < image.width ? cv::INTER_AREA : cv::INTER_CUBIC);
  return resized;
}

View GeneratePoster(uint64_t seed, int view, cli::Size size) {
  const cv::Size frame(size.width, size.height);
  cv::RNG random(1000 * seed + view + 1);
  const cv::Matx33d camera = MoveCamera(view, frame, random);
  // The poster is twice the frame each way, so that its edges are seldom in view.
  cv::Mat seen;
  cv::warpPerspective(PaintShapes(seed, frame * 2), seen,
                      camera * Shift(-size.width / 2.0, -size.height / 2.0), frame,
                      cv::INTER_LINEAR, cv::BORDER_CONSTANT, cv::Scalar(128));
  cv::GaussianBlur(seen, seen, {}, 0.6 + 0.1 * view);
  cv::Mat noise(frame, CV_32F);
  random.fill(noise, cv::RNG::NORMAL, 0, 2 + view);
  cv::addWeighted(seen, 1 - 0.05 * view, noise, 1, 0, seen, CV_8U);
  return {AsImage(seen), {std::to_array(camera.val)}};
}

}  // namespace slotbench::studies
