#pragma once

#include <slotbench/image.h>

namespace edges {

inline constexpr float kBlurCentre = 0.6F;
inline constexpr float kBlurNeighbour = 0.1F;

// Mixes each pixel with its four neighbours. It reads one pixel beyond every edge of `image`.
void Blur(slotbench::ImageView<const float> image, slotbench::ImageView<float> out);

}  // namespace edges
