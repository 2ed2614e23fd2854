// Writes PNG files, quickly rather than small. They have no date, so that the bytes repeat, and no
// gamma, which a reader might apply to numbers.
#pragma once

#include <array>
#include <string>

#include "harness/cli/grey_image.h"

namespace slotbench::tools {

using Rgb = std::array<uint8_t, 3>;

// A byte for each pixel leaves a third as much to compress. It compresses best if colours that are
// alike have indices that are close.
struct PalettePicture {
  cli::Image<uint8_t> indices;
  std::array<Rgb, 256> palette;
};

std::string EncodePng(const PalettePicture& picture);
std::string EncodePng(const cli::Image<uint16_t>& levels);  // Grey, in 16 bits.

}  // namespace slotbench::tools
