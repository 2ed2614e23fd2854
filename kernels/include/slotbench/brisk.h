// BRISK keypoints and descriptors (Leutenegger, Chli and Siegwart, ICCV 2011). The descriptors can
// be matched against cv::BRISK's.
#pragma once

#include <slotbench/image.h>
#include <slotbench/parallel.h>
#include <slotbench/status.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace slotbench {

inline constexpr int kPatternPoints = 60;
inline constexpr int kMinPairs = 8;
inline constexpr int kMaxPairs = 512;
inline constexpr int kMaxOctaves = 8;
inline constexpr int kMaxBriskSide = 32767;
inline constexpr float kMinPatternScale = 0.25F;
inline constexpr float kMaxPatternScale = 4;

// Two points of the sampling pattern. Their bit is set if `first` is strictly the brighter.
struct PointPair {
  uint8_t first;
  uint8_t second;
};

constexpr bool operator==(PointPair a, PointPair b) {
  return a.first == b.first && a.second == b.second;
}

constexpr int DescriptorBytes(int pair_count) { return (pair_count + 7) / 8; }

// The fields mean what cv::KeyPoint's do.
struct Keypoint {
  float x = 0;  // Pixel centres are at whole numbers.
  float y = 0;
  float size = 0;      // A diameter in pixels: 12 at the scale of the image itself.
  float angle = -1;    // Degrees from x towards y, 0 to 360; -1 until it has been described.
  float response = 0;  // The FAST score at its peak.
  int32_t layer = 0;   // Of the pyramid, whose scales are 1, 1.5, 2, 3, 4, 6 and so on.
  int32_t id = -1;     // The caller's own, to tell which keypoints Describe has kept.
};

struct Features {
  std::vector<Keypoint> keypoints;
  std::vector<uint8_t> descriptors;  // `descriptor_bytes` for each keypoint.
  int descriptor_bytes = 0;

  // A row for each keypoint, as HammingMatcher takes them.
  ImageView<const uint8_t> descriptor_rows() const {
    return {descriptors.data(), descriptor_bytes, static_cast<int>(keypoints.size()),
            descriptor_bytes};
  }
};

// The defaults are cv::BRISK's.
struct BriskOptions {
  int threshold = 30;     // The least FAST score of a keypoint, 1 to 255.
  int octaves = 3;        // Of two layers each; 0 searches the image alone.
  int max_keypoints = 0;  // If not 0, only so many are kept: the strongest inside the mask.
  // Whether the scores of the layers above and below a keypoint are read between their pixels.
  bool interpolate_layers = true;

  float pattern_scale = 1;  // Multiplies the radii of the sampling pattern.
  // The descriptor has the first `bits` of `pairs`, or all if there are fewer. With no `pairs`, it
  // has the `bits` shortest of BRISK's own, in their usual order.
  int bits = kMaxPairs;
  std::vector<PointPair> pairs;
  bool skip_unused_points = true;  // Smooth only the points that a pair names; the bits are equal.
  bool upright = false;            // Take every angle as 0, which halves the work.
};

struct BriskSteps;

// Keep one from frame to frame, and the outputs too: their memory is reused. It serves one call at
// a time, and uses `parallel` to describe. If the options are out of range, every call fails with
// the reason.
class Brisk {
 public:
  explicit Brisk(const BriskOptions& options = {}, Parallel parallel = {});
  // For slotbench's own benchmarks.
  Brisk(const BriskOptions& options, Parallel parallel, const BriskSteps& steps);
  Brisk(Brisk&&) noexcept;
  Brisk& operator=(Brisk&&) noexcept;
  ~Brisk();

  // Finds the keypoints that Describe would keep, in order of layer, row and column. A `mask` has
  // the size of the image, and is 0 where none is wanted.
  Status Detect(ImageView<const uint8_t> image, std::vector<Keypoint>& keypoints,
                ImageView<const uint8_t> mask = {});

  // Describes `features.keypoints` by their position and size, and sets their angles. Those whose
  // pattern would leave the image are removed; the rest keep their order.
  Status Describe(ImageView<const uint8_t> image, Features& features);

  // If memory runs out between the two, `features` is left empty.
  Status DetectAndDescribe(ImageView<const uint8_t> image, Features& features,
                           ImageView<const uint8_t> mask = {});

  Status status() const;  // Of the options.
  const BriskOptions& options() const;
  const std::vector<PointPair>& pairs() const;  // One for each bit.
  std::size_t memory_bytes() const;             // Tables and scratch memory.

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// Reads the text of a pair file (docs/brisk.md). On failure `line` is the one at fault, counted
// from 1, or 0 if it is the file as a whole.
Status ParsePairs(std::string_view text, std::vector<PointPair>& pairs, int& line);

// Makes one descriptor from each keypoint's smoothed intensities; both views have a row for each
// keypoint. `intensities` is kPatternPoints wide and `descriptors` DescriptorBytes(pair_count).
// Pair n gives bit n % 8 of byte n / 8, and the spare bits of the last byte are zero.
Status BinaryTests(ImageView<const int32_t> intensities, const PointPair* pairs, int pair_count,
                   ImageView<uint8_t> descriptors);

}  // namespace slotbench
