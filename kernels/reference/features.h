// Plain C++ that defines BRISK and its matching. With the kernels it shares only the pattern's
// numbers. It trusts its arguments, which are those of the public functions.
#pragma once

#include <slotbench/brisk.h>
#include <slotbench/match.h>

#include <array>
#include <cstdint>
#include <vector>

#include "kernels/brisk/pattern.h"
#include "kernels/brisk/steps.h"
#include "kernels/reference/reference.h"

namespace slotbench::reference {

// The highest threshold at which the pixel is a FAST 9-16 corner; 0 if its circle leaves the image.
int FastScore(Image image, int x, int y);

BriskSteps PlainSteps();

class Brisk {
 public:
  explicit Brisk(const BriskOptions& options, const BriskSteps& steps = PlainSteps());

  Status Detect(Image image, std::vector<Keypoint>& keypoints, Image mask = {});
  Status Describe(Image image, Features& features);

 private:
  using Intensities = std::array<int32_t, kPatternPoints>;

  Status BuildPyramid(Image image);
  void KeepStrongest(std::vector<Keypoint>& keypoints);
  Intensities Smooth(ImageView<const uint32_t> integral, const Keypoint& keypoint, int rotation,
                     bool all_points) const;

  BriskOptions options_;
  BriskSteps steps_;
  brisk::Scales scales_;
  std::vector<PointPair> pairs_;
  std::array<bool, kPatternPoints> in_use_{};
  std::vector<Image> layers_;
  std::array<std::vector<uint8_t>, size_t{2} * kMaxOctaves> pixels_;
  std::vector<uint32_t> integral_;
};

NearestTwo FindNearestTwo(const uint8_t* query, DescriptorRows train);

void FindMatches(DescriptorRows query, DescriptorRows train, const MatchOptions& options,
                 std::vector<Match>& matches);

}  // namespace slotbench::reference
