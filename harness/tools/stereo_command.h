#pragma once

#include <filesystem>
#include <optional>

#include "harness/tools/calibration.h"
#include "harness/tools/disparity_file.h"
#include "harness/tools/stereo_methods.h"

namespace slotbench::tools {

struct StereoCommand {
  std::filesystem::path left;
  std::filesystem::path right;
  StereoSettings settings;
  std::optional<int> disparities;  // Or else the calibration file's, or else the default.
  int threads = 0;
  int repeat = 1;

  std::filesystem::path output;
  std::optional<DisparityFormat> format;

  std::filesystem::path truth;
  std::optional<double> truth_scale;
  std::filesystem::path mask;
  double bad_threshold = 1;

  std::filesystem::path depth;
  std::filesystem::path calibration_file;
  Calibration calibration;  // If there is no file.
};

// Everything that can be refused is refused before the first file is written.
void Run(StereoCommand command);

}  // namespace slotbench::tools
