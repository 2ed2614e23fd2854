#pragma once

#include <cstddef>
#include <type_traits>

namespace slotbench {

// A window onto pixels that the caller owns. It may have any size and alignment, and a negative
// stride; kernels touch nothing outside it. An output must not overlap an input.
template <typename T>
struct ImageView {
  T* data = nullptr;
  int width = 0;
  int height = 0;
  int stride = 0;  // In elements, from the start of one row to the start of the next.

  constexpr T* Row(int y) const { return data + static_cast<std::ptrdiff_t>(y) * stride; }
  constexpr T& At(int x, int y) const { return Row(y)[x]; }
  constexpr bool empty() const { return width == 0 || height == 0; }

  constexpr ImageView Crop(int x, int y, int crop_width, int crop_height) const {
    return {Row(y) + x, crop_width, crop_height, stride};
  }

  template <typename U, typename = std::enable_if_t<std::is_same_v<U, const T>>>
  constexpr operator ImageView<U>() const {
    return {data, width, height, stride};
  }
};

}  // namespace slotbench
