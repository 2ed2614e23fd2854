// The pixels that `run` sends to the runners.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "harness/cli/grey_image.h"

namespace slotbench::cli {

// How the buffers lie when a kernel is called.
struct Conditions {
  std::string layout = "aligned";  // Or "unaligned" or "power-of-two".
  bool cold = false;

  // The lines of a request, of which the usual conditions need none.
  std::string Request() const;
};

struct FrameFiles {
  std::filesystem::path image;
  std::filesystem::path left;
  std::filesystem::path right;
  Conditions conditions;
};

struct Frames {
  std::vector<GreyImage> images;  // One, or a pair of the same size.
  std::string description;
  Conditions conditions = {};

  // The lines and bytes of a request that carry them.
  std::string Request() const;
};

// The user's files, or else the generated scene at `size` (VGA if that is empty).
Frames LoadFrames(const FrameFiles& files, const std::string& size);

}  // namespace slotbench::cli
