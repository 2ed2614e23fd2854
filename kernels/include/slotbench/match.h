// Exact matching of binary descriptors by Hamming distance.
#pragma once

#include <slotbench/image.h>
#include <slotbench/parallel.h>
#include <slotbench/scratch.h>
#include <slotbench/status.h>

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace slotbench {

inline constexpr int kMaxDescriptorBytes = 1 << 16;

// A row for each descriptor, as wide as it has bytes.
using DescriptorRows = ImageView<const uint8_t>;

struct Neighbour {
  int32_t index = -1;  // Both are -1 if there are too few train descriptors.
  int32_t distance = -1;
};

// Of equally distant neighbours, the one with the lower index is the nearer.
struct NearestTwo {
  Neighbour first;
  Neighbour second;
};

struct Match {
  int32_t query;
  int32_t train;
  int32_t distance;
};

struct MatchOptions {
  // A match must be nearer than `ratio` times the second neighbour, if there is one. 0 is off.
  float ratio = 0.8F;
  // The query must also be the nearest to its train descriptor.
  bool cross_check = false;
};

// Keep one from frame to frame: it reuses its memory. It serves one call at a time.
class HammingMatcher {
 public:
  explicit HammingMatcher(const MatchOptions& options = {}, Parallel parallel = {})
      : options_(options), parallel_(std::move(parallel)) {}

  // Gives one element for each query, whatever the options.
  Status FindNearestTwo(DescriptorRows query, DescriptorRows train,
                        std::vector<NearestTwo>& nearest);

  // Gives the matches that pass the options' tests, in order of query.
  Status FindMatches(DescriptorRows query, DescriptorRows train, std::vector<Match>& matches);

  std::size_t scratch_bytes() const { return scratch_.size(); }

 private:
  Status KeepMutual(DescriptorRows query, DescriptorRows train);

  MatchOptions options_;
  Parallel parallel_;
  Scratch scratch_;
  std::vector<NearestTwo> nearest_;
  std::vector<Match> matches_;
  std::vector<uint8_t> matched_rows_;
};

}  // namespace slotbench
