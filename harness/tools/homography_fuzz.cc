// Any text is either refused or gives nine finite numbers.

#include <cassert>
#include <cmath>

#include "harness/cli/errors.h"
#include "harness/tools/homography.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  try {
    const auto homography = slotbench::tools::ParseHomography({data, size}, "input");
    for (const double element : homography.elements) assert(std::isfinite(element));
  } catch (const slotbench::cli::UsageError&) {
    return 0;
  }
  return 0;
}
