#pragma once

#include <slotbench/image.h>

#include <cstdint>

namespace edges {

// The horizontal Sobel gradient. It reads one pixel beyond every edge of `image`.
void SobelX(slotbench::ImageView<const uint8_t> image, slotbench::ImageView<int16_t> out);

}  // namespace edges
