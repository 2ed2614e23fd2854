// The `copy` variants: the bytes that a kernel moves, with next to no arithmetic. They show how
// near a kernel is to the limit of the memory.
#pragma once

#include <slotbench/image.h>

#include <cstdint>

namespace slotbench::suite {

// Reads both images. The result means nothing, but must be kept.
uint64_t ReadBoth(ImageView<const uint8_t> a, ImageView<const uint8_t> b);

// Reads the whole blocks of `image` and writes all of `out`.
void MoveHalf(ImageView<const uint8_t> image, ImageView<uint8_t> out);
void MoveTwoThirds(ImageView<const uint8_t> image, ImageView<uint8_t> out);

}  // namespace slotbench::suite
