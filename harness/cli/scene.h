#pragma once

#include "harness/cli/grey_image.h"

namespace slotbench::cli {

struct Scene {
  GreyImage left;
  GreyImage right;
  GreyImage disparity;  // Of the left image, in whole pixels under 64.
};

// Textured panels at several depths before a sloping ground. It is made with integers only, so it
// is the same bytes on every machine.
Scene GenerateScene(int width, int height, uint64_t seed = 1);

}  // namespace slotbench::cli
