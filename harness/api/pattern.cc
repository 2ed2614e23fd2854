#include "harness/api/pattern.h"

#include "harness/api/random.h"

namespace slotbench {

uint32_t Pattern::Level(int x, int y) const {
  const uint64_t own = seed + 1 + static_cast<uint64_t>(input);
  const auto extreme = [](uint64_t parity) { return parity % 2 == 0 ? 0 : ~uint32_t{0}; };
  switch (kind) {
    case PatternKind::kNoise:
      return HashPoint(own, x, y);
    case PatternKind::kOpposite:
      return extreme(own);
    case PatternKind::kSpeckled:
      return extreme(own + uint64_t{HashPoint(own, x, y) % 16 == 0});
    case PatternKind::kPatches:
      return extreme(HashPoint(own, x >> (2 + seed % 5), y >> (2 + seed / 5 % 4)));
    case PatternKind::kExtremes:
      return extreme(HashPoint(own, x, y));
    case PatternKind::kFewLevels:
      return HashPoint(own, x, y) % 3 * 0x01000000 + 0x7F000000;
    case PatternKind::kFlat:
      return HashPoint(own, 0, 0);
    case PatternKind::kShifted:
      return HashPoint(seed, x + input * static_cast<int>(seed % 40), y);
  }
  return 0;
}

}  // namespace slotbench
