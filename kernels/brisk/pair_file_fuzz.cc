// Any text is either refused or gives pairs that are within the pattern.

#include <slotbench/brisk.h>

#include <cassert>

namespace slotbench {

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  std::vector<PointPair> pairs;
  int line = 0;
  const bool ok = ParsePairs({data, size}, pairs, line).ok();
  assert(ok ? pairs.size() >= kMinPairs : pairs.empty());
  for (const auto& [first, second] : pairs) {
    assert(first != second && first < kPatternPoints && second < kPatternPoints);
  }
  return 0;
}

}  // namespace slotbench
