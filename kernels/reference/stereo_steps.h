// The steps that the references of StereoMatcher and AdaptiveMatcher share.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "kernels/reference/grid.h"
#include "kernels/reference/reference.h"

namespace slotbench::reference {

inline int Near(Image image, int x, int y) {
  return image.At(std::clamp(x, 0, image.width - 1), std::clamp(y, 0, image.height - 1));
}

// Sobel's response across the image or down it, clamped to the cap and moved up by it.
Grid<uint8_t> Gradient(Pool& pool, Image image, int cap, bool down);

struct Winner {
  int16_t disparity;  // In sixteenths, or InvalidDisparity if it is not unique.
  int cost;
};

// `costs` are of the disparities from `min_disparity` up.
Winner PickWinner(std::span<const int> costs, int min_disparity, int uniqueness_ratio);

// Of a row's winners, those from `first` on make claims and are checked.
void CheckLeftRight(std::span<Winner> row, std::span<Winner> claims, int first, int tolerance,
                    int16_t invalid);

void RemoveSpeckles(Pool& pool, ImageView<int16_t> disparity, int size, int range, int16_t invalid);

}  // namespace slotbench::reference
