// The two reductions of a BRISK pyramid. Both drop the rows and columns beyond the last whole
// block.
#pragma once

#include <slotbench/image.h>
#include <slotbench/status.h>

#include <cstdint>

namespace slotbench {

constexpr int HalfSize(int size) { return size / 2; }
constexpr int TwoThirdSize(int size) { return size / 3 * 2; }

// Each 2x2 block becomes (sum + 2) / 4. Each side of `out` is the HalfSize of that of `image`.
Status HalfSample(ImageView<const uint8_t> image, ImageView<uint8_t> out);

// Each 3x3 block becomes 2x2: (4c + 2h + 2v + m + 4) / 9, for a corner c, its neighbours h and v,
// and the middle m. Each side of `out` is the TwoThirdSize of that of `image`.
Status TwoThirdSample(ImageView<const uint8_t> image, ImageView<uint8_t> out);

}  // namespace slotbench
