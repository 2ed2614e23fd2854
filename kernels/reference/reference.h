// Plain C++ that defines what each kernel computes. It shares no code with the kernels, and trusts
// its arguments, which are those of the public functions.
#pragma once

#include <slotbench/brisk.h>
#include <slotbench/image.h>
#include <slotbench/stereo.h>

#include <cstdint>
#include <vector>

namespace slotbench::reference {

using Image = ImageView<const uint8_t>;

uint64_t Sad(Image a, Image b);

void HalfSample(Image image, ImageView<uint8_t> out);
void TwoThirdSample(Image image, ImageView<uint8_t> out);

void BinaryTests(ImageView<const int32_t> intensities, const PointPair* pairs, int pair_count,
                 ImageView<uint8_t> descriptors);

void UpdateColumnSums(StereoRow entering, StereoRow leaving, ImageView<uint16_t> columns);

// Brute force: the work grows with the square of the block.
void StereoSad(Image left, Image right, const SadOptions& options, ImageView<uint16_t> disparity);

// The same by running sums, quick enough to check whole frames.
class RunningSumMatcher {
 public:
  explicit RunningSumMatcher(const SadOptions& options) : options_(options) {}

  // Returns the largest of the pixels' least costs.
  uint32_t Compute(Image left, Image right, ImageView<uint16_t> disparity);

 private:
  void AddRow(Image left, Image right, int y, int weight);
  uint32_t MatchRow(int width, uint16_t* disparity);

  SadOptions options_;
  std::vector<int32_t> columns_;  // [x + radius][d]
  std::vector<int32_t> window_;   // [d]
  std::vector<uint8_t> right_row_;
};

}  // namespace slotbench::reference
