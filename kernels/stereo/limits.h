// What the matchers require of the options that they share.
#pragma once

#include <slotbench/stereo.h>

namespace slotbench {

constexpr Status ValidateBlock(int block) {
  if (block >= kMinBlock && block <= kMaxBlock && block % 2 != 0) return {};
  return Status::Error("the block must be odd, from 3 to 255");
}

// For a matcher that gives whole pixels.
constexpr Status ValidateSearch(int disparities) {
  if (disparities >= 1 && disparities <= kMaxDisparities) return {};
  return Status::Error("there must be 1 to 1024 disparities");
}

// For one that gives sixteenths.
constexpr Status ValidateSearch(int min_disparity, int disparities, int uniqueness_ratio) {
  if (disparities < 1 || disparities > kDisparityLimit + 1) {
    return Status::Error("there must be 1 to 2048 disparities");
  }
  if (min_disparity < -kDisparityLimit || min_disparity > kDisparityLimit - (disparities - 1)) {
    return Status::Error("the disparities must lie between -2047 and 2047");
  }
  if (uniqueness_ratio < 0) return Status::Error("the uniqueness ratio must not be negative");
  return {};
}

}  // namespace slotbench
