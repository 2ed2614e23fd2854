#pragma once

#include <functional>
#include <string>
#include <vector>

#include "harness/cli/image_file.h"

namespace slotbench::studies {

struct NamedPair {
  std::string name;
  std::function<cli::ImagePair()> load;
};

// Those in the folder, of which there is one at least; or with no folder, the generated scene.
std::vector<NamedPair> FindPairs(const std::filesystem::path& data);

}  // namespace slotbench::studies
