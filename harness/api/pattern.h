// The contents that `check` gives to inputs: random ones, and the extremes at which sums overflow
// and ties must be broken.
#pragma once

#include <cstdint>

namespace slotbench {

enum class PatternKind : uint8_t {
  kNoise,
  kOpposite,  // All least in one input and all most in the next: black against white.
  kSpeckled,  // The same, with a few elements flipped.
  kPatches,   // Rectangles that are all least or all most.
  kExtremes,  // Least or most, element by element.
  kFewLevels,
  kFlat,
  kShifted,  // The same noise in every input, moved sideways.
};
inline constexpr int kPatternKinds = static_cast<int>(PatternKind::kShifted) + 1;

struct Pattern {
  PatternKind kind = PatternKind::kNoise;
  uint64_t seed = 0;  // Shared by the inputs of a case.
  int input = 0;      // Tells them apart.

  // 0 stands for the least value of the input's range, and 2^32 - 1 for the most.
  uint32_t Level(int x, int y) const;
};

}  // namespace slotbench
