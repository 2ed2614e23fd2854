#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "harness/tools/pfm.h"

namespace slotbench::tools {

struct Calibration {
  double focal = 0;     // In pixels.
  double baseline = 0;  // Depth has its unit.
  double offset = 0;    // The right principal point less the left one, in pixels.
  // What a file may add: the images' size, and how many disparities the scene needs.
  std::optional<int> width;
  std::optional<int> height;
  std::optional<int> disparities;
};

// Middlebury's calib.txt. `file` names the text in a UsageError.
Calibration ParseCalibration(std::string_view text, const std::filesystem::path& file);

// Infinite where there is no disparity, or one that lies at or beyond infinity.
FloatImage Depth(FloatImage disparity, const Calibration& calibration);

}  // namespace slotbench::tools
