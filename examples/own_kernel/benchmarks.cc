#include <slotbench/benchmark.h>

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

}  // namespace
}  // namespace edges
