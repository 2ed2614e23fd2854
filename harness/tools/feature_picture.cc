#include "harness/tools/feature_picture.h"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>

namespace slotbench::tools {
namespace {

using Spot = std::complex<float>;

constexpr std::array<cli::Rgb, 3> kVerdictColours{{{255, 215, 0}, {0, 230, 90}, {255, 40, 40}}};

class Canvas {
 public:
  Canvas(int width, int height) : picture_(cli::Image<cli::Rgb>::Blank(width, height)) {}

  void Paste(const cli::GreyImage& image, int left) {
    for (int y = 0; y < image.height; ++y) {
      for (int x = 0; x < image.width; ++x) {
        picture_.view().At(left + x, y).fill(image.view().At(x, y));
      }
    }
  }

  void Line(Spot from, Spot to, cli::Rgb colour) {
    const Spot span = to - from;
    Trace(std::max(std::abs(span.real()), std::abs(span.imag())), colour,
          [&](float part) { return from + span * part; });
  }

  void Circle(Spot centre, float radius, cli::Rgb colour) {
    constexpr float kTurn = 2 * std::numbers::pi_v<float>;
    Trace(kTurn * radius, colour,
          [&](float part) { return centre + std::polar(radius, kTurn * part); });
  }

  cli::Image<cli::Rgb> Finish() && { return std::move(picture_); }

 private:
  // Colours curve(0) to curve(1), in steps of at most a pixel.
  template <class Curve>
  void Trace(float length, cli::Rgb colour, const Curve& curve) {
    const int steps = static_cast<int>(length) + 1;
    for (int step = 0; step <= steps; ++step) {
      const Spot spot = curve(static_cast<float>(step) / static_cast<float>(steps));
      const auto x = static_cast<int>(std::lrint(spot.real()));
      const auto y = static_cast<int>(std::lrint(spot.imag()));
      if (x >= 0 && y >= 0 && x < picture_.width && y < picture_.height) {
        picture_.view().At(x, y) = colour;
      }
    }
  }

  cli::Image<cli::Rgb> picture_;
};

}  // namespace

cli::Image<cli::Rgb> DrawKeypoints(const cli::GreyImage& image,
                                   const std::vector<Keypoint>& keypoints) {
  Canvas canvas(image.width, image.height);
  canvas.Paste(image, 0);
  for (const Keypoint& keypoint : keypoints) {
    const Spot centre(keypoint.x, keypoint.y);
    const float radius = keypoint.size / 2;
    const float radians = keypoint.angle * std::numbers::pi_v<float> / 180;
    canvas.Circle(centre, radius, kVerdictColours[0]);
    canvas.Line(centre, centre + std::polar(radius, radians), kVerdictColours[0]);
  }
  return std::move(canvas).Finish();
}

cli::Image<cli::Rgb> DrawMatches(const cli::GreyImage& a, const cli::GreyImage& b,
                                 const std::vector<JudgedMatch>& matches) {
  Canvas canvas(a.width + b.width, std::max(a.height, b.height));
  canvas.Paste(a, 0);
  canvas.Paste(b, a.width);
  for (const JudgedMatch& match : matches) {
    const Spot from(match.from.x, match.from.y);
    const Spot to(match.to.x + static_cast<float>(a.width), match.to.y);
    const cli::Rgb colour = kVerdictColours[static_cast<size_t>(match.verdict)];
    canvas.Line(from, to, colour);
    for (const Spot end : {from, to}) canvas.Circle(end, 3, colour);
  }
  return std::move(canvas).Finish();
}

}  // namespace slotbench::tools
