#pragma once

#include <slotbench/brisk.h>

#include <array>
#include <filesystem>
#include <string_view>

namespace slotbench::tools {

// Maps (x, y, 1) in one image to a multiple of its place in another.
struct Homography {
  std::array<double, 9> elements;  // Row by row.

  // Whether `from` maps to within `pixels` of `to`.
  bool Joins(const Keypoint& from, const Keypoint& to, double pixels) const;
};

// Nine numbers, row by row. `file` names the text in a UsageError.
Homography ParseHomography(std::string_view text, const std::filesystem::path& file);

}  // namespace slotbench::tools
