// The cases that a sweep tries: each differs from the usual one in one way.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "harness/cli/image_file.h"
#include "harness/studies/bench.h"

namespace slotbench::studies {

// Frames of each content and size, made when first asked for. They last as long as this does.
class SweepFrames {
 public:
  explicit SweepFrames(const std::filesystem::path& data);

  // "scene" is the usual one.
  std::vector<std::string> Contents() const;
  const cli::Frames& Get(const std::string& content, cli::Size size);

 private:
  std::map<std::string, cli::ImagePair> tiles_;
  std::map<std::tuple<std::string, int, int>, cli::Frames> frames_;
};

struct SweepCase {
  std::string name;
  Experiment experiment;
  bool usual_work;  // It has the usual content and parameters, and so the same work for each unit.
};

struct SweepRange {
  cli::Size usual;
  int64_t most_pixels;
  bool timed;
  bool quick;
};

SweepCase UsualCase(const cli::KernelInfo& kernel, const SweepRange& range, SweepFrames& frames);

// All the others.
std::vector<SweepCase> OtherCases(const cli::KernelInfo& kernel, bool takes_frames,
                                  const SweepRange& range, SweepFrames& frames);

}  // namespace slotbench::studies
