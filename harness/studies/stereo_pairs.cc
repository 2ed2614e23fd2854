#include "harness/studies/stereo_pairs.h"

#include <fmt/core.h>

#include <map>

#include "harness/cli/errors.h"
#include "harness/cli/scene.h"
#include "harness/studies/folders.h"

namespace slotbench::studies {

std::vector<NamedPair> FindPairs(const std::filesystem::path& data) {
  if (data.empty()) {
    return {{"generated scene", [] {
               cli::Scene scene = cli::GenerateScene(640, 480);
               return cli::ImagePair{std::move(scene.left), std::move(scene.right)};
             }}};
  }
  // Middlebury's pairs of 2014, 2003 and 2005 have the last three names.
  const std::map<std::string, std::string> partners{
      {"left", "right"}, {"im0", "im1"}, {"im2", "im6"}, {"view1", "view5"}};
  std::vector<NamedPair> pairs;
  for (const std::filesystem::path& left : ImagesIn(PartOf(data, "stereo"))) {
    const auto partner = partners.find(left.stem().string());
    if (partner == partners.end()) continue;
    const auto right = left.parent_path() / (partner->second + left.extension().string());
    if (!exists(right)) continue;
    pairs.push_back({canonical(left.parent_path()).filename().string(),
                     [=] { return cli::ReadPair(left, right); }});
  }
  if (!pairs.empty()) return pairs;
  throw cli::UsageError(
      fmt::format("{} has no stereo pair; name the images left and right, or as Middlebury does",
                  data.string()));
}

}  // namespace slotbench::studies
