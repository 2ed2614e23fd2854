#include "harness/cli/forked_image.h"

#include <sys/mman.h>
#include <sys/single_threaded.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <utility>

namespace slotbench::cli {
namespace {

[[noreturn]] void MakeAndExit(const std::function<GreyImage()>& make, size_t pixels, int* shared) {
  try {
    const GreyImage image = make();
    if (image.pixels.size() != pixels) _exit(1);
    std::memcpy(shared + 1, image.pixels.data(), pixels);
    *shared = image.width;
  } catch (...) {
    _exit(1);
  }
  _exit(0);
}

}  // namespace

ForkedImage::ForkedImage(size_t pixels, const std::function<GreyImage()>& make)
    : pixels_(pixels),
      shared_(mmap(nullptr, sizeof(int) + pixels, PROT_READ | PROT_WRITE,
                   MAP_SHARED | MAP_ANONYMOUS, -1, 0)) {
  // A lock that another thread held would never be released in the copy.
  if (shared_ == MAP_FAILED || __libc_single_threaded == 0) return;
  child_ = fork();
  if (child_ == 0) MakeAndExit(make, pixels, static_cast<int*>(shared_));
}

ForkedImage::~ForkedImage() {
  if (child_ > 0) {
    kill(child_, SIGKILL);
    waitpid(child_, nullptr, 0);
  }
  if (shared_ != MAP_FAILED) munmap(shared_, sizeof(int) + pixels_);
}

std::optional<GreyImage> ForkedImage::Wait() {
  int status = -1;
  if (child_ > 0) waitpid(std::exchange(child_, -1), &status, 0);
  if (status != 0) return std::nullopt;
  const int* shared = static_cast<const int*>(shared_);
  auto image = GreyImage::Blank(*shared, static_cast<int>(pixels_ / *shared));
  std::memcpy(image.pixels.data(), shared + 1, pixels_);
  return image;
}

}  // namespace slotbench::cli
