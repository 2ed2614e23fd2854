#include <slotbench/benchmark.h>

#include "blur.h"
#include "sobel.h"

namespace edges {
namespace {
namespace sb = slotbench;

void PlainSobelX(sb::ImageView<const uint8_t> image, sb::ImageView<int16_t> out) {
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const auto across = [&](int row) { return image.At(x + 1, row) - image.At(x - 1, row); };
      out.At(x, y) = static_cast<int16_t>(across(y - 1) + 2 * across(y) + across(y + 1));
    }
  }
}

const sb::Kernel kSobel("sobel", [](sb::Case& c) {
  const auto image = c.Image({.halo = 1});
  const auto gradient = c.Output<int16_t>("gradient", image.width, image.height);
  c.Reference([=] { PlainSobelX(image, gradient); });
  c.Variant("tuned", [=] { SobelX(image, gradient); });
});

void PlainBlur(sb::ImageView<const float> image, sb::ImageView<float> out) {
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const float around =
          image.At(x - 1, y) + image.At(x + 1, y) + image.At(x, y - 1) + image.At(x, y + 1);
      out.At(x, y) = kBlurCentre * image.At(x, y) + kBlurNeighbour * around;
    }
  }
}

const sb::Kernel kBlur("blur", [](sb::Case& c) {
  const auto image = c.Input<float>("image", c.width(), c.height(), {0, 255}, {.halo = 1});
  const auto out = c.OutputWithin<float>({.ulps = 4}, "blurred", image.width, image.height);
  c.Reference([=] { PlainBlur(image, out); });
  c.Variant("tuned", [=] { Blur(image, out); });
});

}  // namespace
}  // namespace edges
