#pragma once

#include <slotbench/image.h>

#include <algorithm>
#include <cstdint>
#include <vector>

#include "harness/cli/huge_pages.h"

namespace slotbench::cli {

inline constexpr int kMaxImageSide = 16384;

template <typename T>
struct Image {
  int width = 0;
  int height = 0;
  std::vector<T> pixels;  // Row by row, with no padding.

  static Image Blank(int width, int height) {
    const size_t count = static_cast<size_t>(width) * static_cast<size_t>(height);
    Image image{width, height, {}};
    ReserveInHugePages(image.pixels, count);
    image.pixels.resize(count);
    return image;
  }

  template <class Convert>
  auto Map(const Convert& convert) const {
    auto mapped = Image<decltype(convert(T()))>::Blank(width, height);
    std::ranges::transform(pixels, mapped.pixels.begin(), convert);
    return mapped;
  }

  ImageView<T> view() { return {pixels.data(), width, height, width}; }
  ImageView<const T> view() const { return {pixels.data(), width, height, width}; }
};

using GreyImage = Image<uint8_t>;

}  // namespace slotbench::cli
