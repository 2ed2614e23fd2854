#include "harness/tools/feature_picture.h"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>

namespace slotbench::tools {
namespace {

using Spot = std::complex<float>;

constexpr std::array<Rgb, 3> kVerdictColours{{{255, 215, 0}, {0, 230, 90}, {255, 40, 40}}};

// The palette has the verdicts' colours, in place of the three darkest greys.
constexpr uint8_t kDarkestGrey = kVerdictColours.size();

class Canvas {
 public:
  Canvas(int width, int height) : picture_(cli::GreyImage::Blank(width, height)) {
    std::ranges::fill(picture_.pixels, kDarkestGrey);
  }

  void Paste(const cli::GreyImage& image, int left) {
    for (int y = 0; y < image.height; ++y) {
      std::transform(image.view().Row(y), image.view().Row(y) + image.width,
                     picture_.view().Row(y) + left,
                     [](uint8_t grey) { return std::max(grey, kDarkestGrey); });
    }
  }

  void Line(Spot from, Spot to, Verdict colour) {
    const Spot span = to - from;
    Trace(std::max(std::abs(span.real()), std::abs(span.imag())), colour,
          [&](float part) { return from + span * part; });
  }

  void Circle(Spot centre, float radius, Verdict colour) {
    constexpr float kTurn = 2 * std::numbers::pi_v<float>;
    Trace(kTurn * radius, colour,
          [&](float part) { return centre + std::polar(radius, kTurn * part); });
  }

  PalettePicture Finish() && {
    PalettePicture finished{std::move(picture_), {}};
    for (size_t i = 0; i < finished.palette.size(); ++i)
      finished.palette[i].fill(static_cast<uint8_t>(i));
    std::ranges::copy(kVerdictColours, finished.palette.begin());
    return finished;
  }

 private:
  // Colours curve(0) to curve(1), in steps of at most a pixel.
  template <class Curve>
  void Trace(float length, Verdict colour, const Curve& curve) {
    const int steps = static_cast<int>(length) + 1;
    for (int step = 0; step <= steps; ++step) {
      const Spot spot = curve(static_cast<float>(step) / static_cast<float>(steps));
      const auto x = static_cast<int>(std::lrint(spot.real()));
      const auto y = static_cast<int>(std::lrint(spot.imag()));
      if (x >= 0 && y >= 0 && x < picture_.width && y < picture_.height) {
        picture_.view().At(x, y) = static_cast<uint8_t>(colour);
      }
    }
  }

  cli::Image<uint8_t> picture_;
};

}  // namespace

PalettePicture DrawKeypoints(const cli::GreyImage& image, const std::vector<Keypoint>& keypoints) {
  Canvas canvas(image.width, image.height);
  canvas.Paste(image, 0);
  for (const Keypoint& keypoint : keypoints) {
    const Spot centre(keypoint.x, keypoint.y);
    const float radius = keypoint.size / 2;
    const float radians = keypoint.angle * std::numbers::pi_v<float> / 180;
    canvas.Circle(centre, radius, Verdict::kUnknown);
    canvas.Line(centre, centre + std::polar(radius, radians), Verdict::kUnknown);
  }
  return std::move(canvas).Finish();
}

PalettePicture DrawMatches(const cli::GreyImage& a, const cli::GreyImage& b,
                           const std::vector<JudgedMatch>& matches) {
  Canvas canvas(a.width + b.width, std::max(a.height, b.height));
  canvas.Paste(a, 0);
  canvas.Paste(b, a.width);
  for (const JudgedMatch& match : matches) {
    const Spot from(match.from.x, match.from.y);
    const Spot to(match.to.x + static_cast<float>(a.width), match.to.y);
    canvas.Line(from, to, match.verdict);
    for (const Spot end : {from, to}) canvas.Circle(end, 3, match.verdict);
  }
  return std::move(canvas).Finish();
}

}  // namespace slotbench::tools
