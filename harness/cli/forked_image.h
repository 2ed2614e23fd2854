// Makes an image in a copy of this process, while this one does something else. Threads would not
// do for decoding, since ImageMagick holds one lock through the whole of a PNG.
#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>

#include "harness/cli/grey_image.h"

namespace slotbench::cli {

class ForkedImage {
 public:
  // `make` gives an image of `pixels` pixels, or throws.
  ForkedImage(size_t pixels, const std::function<GreyImage()>& make);
  ForkedImage(const ForkedImage&) = delete;
  ForkedImage& operator=(const ForkedImage&) = delete;
  ~ForkedImage();

  // Nothing if the copy could not be started or has failed; `make` itself will then tell why.
  std::optional<GreyImage> Wait();

 private:
  size_t pixels_;
  void* shared_;  // The width, and then the pixels.
  pid_t child_ = -1;
};

}  // namespace slotbench::cli
