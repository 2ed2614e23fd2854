// Any bytes are either refused or give floats that can be written and read again, bit for bit.

#include <cassert>

#include "harness/cli/errors.h"
#include "harness/tools/pfm.h"

namespace slotbench::tools {

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  FloatImage image;
  try {
    image = DecodePfm({data, size}, "input");
  } catch (const cli::UsageError&) {
    return 0;
  }
  assert(image.pixels.size() * sizeof(float) < size);
  const std::string written = EncodePfm(image);
  assert(EncodePfm(DecodePfm(written, "output")) == written);
  return 0;
}

}  // namespace slotbench::tools
