// Pictures of keypoints and of matches.
#pragma once

#include <slotbench/brisk.h>

#include <vector>

#include "harness/tools/png_file.h"

namespace slotbench::tools {

// A circle of each keypoint's size, with a radius at its angle.
PalettePicture DrawKeypoints(const cli::GreyImage& image, const std::vector<Keypoint>& keypoints);

enum class Verdict : uint8_t { kUnknown, kCorrect, kWrong };

struct JudgedMatch {
  Keypoint from;
  Keypoint to;
  Verdict verdict;
};

// The images side by side, and a line for each match: yellow, green or red by its verdict.
PalettePicture DrawMatches(const cli::GreyImage& a, const cli::GreyImage& b,
                           const std::vector<JudgedMatch>& matches);

}  // namespace slotbench::tools
