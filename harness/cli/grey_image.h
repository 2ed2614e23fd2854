#pragma once

#include <cstdint>
#include <vector>

namespace slotbench::cli {

inline constexpr int kMaxImageSide = 16384;

struct GreyImage {
  int width = 0;
  int height = 0;
  std::vector<uint8_t> pixels;  // Row by row, with no padding.
};

}  // namespace slotbench::cli
