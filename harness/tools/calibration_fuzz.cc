// Any text is either refused or gives a camera whose depths are numbers.

#include <cassert>
#include <cmath>

#include "harness/cli/errors.h"
#include "harness/tools/calibration.h"

namespace slotbench::tools {

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  Calibration camera;
  try {
    camera = ParseCalibration({data, size}, "input");
  } catch (const cli::UsageError&) {
    return 0;
  }
  assert(camera.focal > 0 && camera.baseline > 0 && std::isfinite(camera.offset));
  for (const auto& count : {camera.width, camera.height, camera.disparities}) {
    assert(count.value_or(1) >= 1 && count.value_or(1) <= cli::kMaxImageSide);
  }
  for (const float depth : Depth({4, 1, {-2047, 0, 2047, INFINITY}}, camera).pixels) {
    assert(depth >= 0);
  }
  return 0;
}

}  // namespace slotbench::tools
