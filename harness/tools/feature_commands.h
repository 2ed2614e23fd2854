// `slotbench features` and `slotbench match`. Bad input is a UsageError.
#pragma once

#include <slotbench/brisk.h>
#include <slotbench/match.h>

#include <filesystem>
#include <optional>

namespace slotbench::tools {

struct BriskArguments {
  BriskOptions options;
  std::optional<int> keep;
  int threads = 0;
  bool bits_given = false;
  std::filesystem::path pair_file;
};

struct FeaturesArguments {
  BriskArguments brisk;
  std::filesystem::path image;
  std::filesystem::path mask;
  std::filesystem::path output;
  std::filesystem::path picture;
};

struct MatchArguments {
  BriskArguments brisk;
  MatchOptions options;
  std::filesystem::path a;
  std::filesystem::path b;
  std::filesystem::path homography;
  double tolerance = 3;
  std::filesystem::path picture;
  std::filesystem::path csv;
};

void RequireOk(Status status);

// Valid options, with the pair file read.
BriskOptions ReadBriskOptions(const BriskArguments& arguments, int default_keep);

void RunFeatures(const FeaturesArguments& arguments);
void RunMatch(const MatchArguments& arguments);

}  // namespace slotbench::tools
