// The file of `slotbench features`, as docs/brisk.md defines it.
#pragma once

#include <slotbench/brisk.h>

#include <filesystem>
#include <string>
#include <string_view>

namespace slotbench::tools {

struct FeatureFile {
  int width = 0;
  int height = 0;
  BriskOptions options;  // Its `pairs` has one for each bit.
  Features features;
};

std::string EncodeFeatures(const FeatureFile& content);

// `file` names the text in a UsageError.
FeatureFile DecodeFeatures(std::string_view text, const std::filesystem::path& file);

}  // namespace slotbench::tools
