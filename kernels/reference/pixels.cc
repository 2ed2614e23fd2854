#include <cstdlib>

#include "kernels/reference/reference.h"

namespace slotbench::reference {

uint64_t Sad(Image a, Image b) {
  uint64_t sum = 0;
  for (int y = 0; y < a.height; ++y) {
    for (int x = 0; x < a.width; ++x) {
      sum += static_cast<uint64_t>(std::abs(a.At(x, y) - b.At(x, y)));
    }
  }
  return sum;
}

void HalfSample(Image image, ImageView<uint8_t> out) {
  for (int y = 0; y < out.height; ++y) {
    for (int x = 0; x < out.width; ++x) {
      const int sum = image.At(2 * x, 2 * y) + image.At(2 * x + 1, 2 * y) +
                      image.At(2 * x, 2 * y + 1) + image.At(2 * x + 1, 2 * y + 1);
      out.At(x, y) = static_cast<uint8_t>((sum + 2) / 4);
    }
  }
}

void TwoThirdSample(Image image, ImageView<uint8_t> out) {
  for (int y = 0; y < out.height; ++y) {
    const int middle_y = y / 2 * 3 + 1;
    const int corner_y = y % 2 == 0 ? middle_y - 1 : middle_y + 1;
    for (int x = 0; x < out.width; ++x) {
      const int middle_x = x / 2 * 3 + 1;
      const int corner_x = x % 2 == 0 ? middle_x - 1 : middle_x + 1;
      const int sum = 4 * image.At(corner_x, corner_y) + 2 * image.At(middle_x, corner_y) +
                      2 * image.At(corner_x, middle_y) + image.At(middle_x, middle_y);
      out.At(x, y) = static_cast<uint8_t>((sum + 4) / 9);
    }
  }
}

}  // namespace slotbench::reference
