#pragma once

#include <slotbench/image.h>
#include <slotbench/status.h>

#include <cstdint>

namespace slotbench {

inline constexpr int kPatternPoints = 60;
inline constexpr int kMinPairs = 8;
inline constexpr int kMaxPairs = 512;

// Two points of the sampling pattern. Their bit is set if `first` is strictly the brighter.
struct PointPair {
  uint8_t first;
  uint8_t second;
};

constexpr int DescriptorBytes(int pair_count) { return (pair_count + 7) / 8; }

// Makes one descriptor from each keypoint's smoothed intensities; both views have a row for each
// keypoint. `intensities` is kPatternPoints wide and `descriptors` DescriptorBytes(pair_count).
// Pair n gives bit n % 8 of byte n / 8, and the spare bits of the last byte are zero.
Status BinaryTests(ImageView<const int32_t> intensities, const PointPair* pairs, int pair_count,
                   ImageView<uint8_t> descriptors);

}  // namespace slotbench
