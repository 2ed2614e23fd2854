// Any text is either refused or gives features that can be written and read again unchanged.

#include <algorithm>
#include <cassert>
#include <tuple>

#include "harness/cli/errors.h"
#include "harness/tools/feature_file.h"

namespace slotbench::tools {

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  FeatureFile content;
  try {
    content = DecodeFeatures({data, size}, "input");
  } catch (const cli::UsageError&) {
    return 0;
  }
  const Features again = DecodeFeatures(EncodeFeatures(content), "output").features;
  assert(std::ranges::equal(again.keypoints, content.features.keypoints, [](auto a, auto b) {
    return std::tie(a.x, a.y, a.size, a.angle, a.response, a.layer) ==
           std::tie(b.x, b.y, b.size, b.angle, b.response, b.layer);
  }));
  assert(again.descriptors == content.features.descriptors);
  return 0;
}

}  // namespace slotbench::tools
