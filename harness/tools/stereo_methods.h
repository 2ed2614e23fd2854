// The library's four matchers behind one set of options.
#pragma once

#include <slotbench/parallel.h>
#include <slotbench/stereo.h>

#include <optional>

#include "harness/cli/image_file.h"
#include "harness/tools/pfm.h"

namespace slotbench::tools {

enum class StereoMethod : uint8_t { kBm, kSad, kIntegral, kAdaptive };

// What is left out has the method's own default.
struct StereoSettings {
  StereoMethod method = StereoMethod::kBm;
  int disparities = StereoOptions().disparities;
  int min_disparity = 0;
  std::optional<int> block;  // Where pixels have windows of their own, the largest.
  std::optional<Prefilter> prefilter;
  std::optional<int> prefilter_size;
  std::optional<int> prefilter_cap;
  std::optional<int> texture_threshold;
  std::optional<int> uniqueness_ratio;
  std::optional<int> left_right_tolerance;
  std::optional<int> speckle_size;
  std::optional<int> speckle_range;
  std::optional<int> edge_tolerance;
  bool fill = true;
};

template <typename T>
void Override(T& option, const std::optional<T>& setting) {
  option = setting.value_or(option);
}

struct StereoResult {
  FloatImage disparity;  // In pixels; infinite where there is no answer.
  double seconds = 0;    // Of the quickest run.
};

// Bad settings are a UsageError, even with an empty pair.
StereoResult MatchPair(const cli::ImagePair& pair, const StereoSettings& settings,
                       const Parallel& parallel, int runs);

}  // namespace slotbench::tools
