// The pixels that `run` sends to the runners.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "harness/cli/grey_image.h"

namespace slotbench::cli {

struct FrameFiles {
  std::filesystem::path image;
  std::filesystem::path left;
  std::filesystem::path right;
};

struct Frames {
  std::vector<GreyImage> images;  // One, or a pair of the same size.
  std::string description;

  // The lines and bytes of a request that carry them.
  std::string Request() const;
};

// The user's files, or else the generated scene at `size` (VGA if that is empty).
Frames LoadFrames(const FrameFiles& files, const std::string& size);

}  // namespace slotbench::cli
