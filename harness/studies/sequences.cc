#include "harness/studies/sequences.h"

#include <fmt/core.h>

#include <map>
#include <regex>

#include "harness/cli/errors.h"
#include "harness/cli/files.h"
#include "harness/cli/image_file.h"
#include "harness/studies/folders.h"
#include "harness/studies/pictures.h"

namespace slotbench::studies {
namespace {

namespace fs = std::filesystem;

struct Scene {
  std::string name;
  Picture first;
  std::vector<std::pair<Picture, tools::Homography>> others = {};
};

Picture ViewBeside(const fs::path& homography, const std::string& number) {
  const fs::path stem = homography.parent_path() / ("img" + number);
  for (const fs::path& file : ImagesIn(homography.parent_path())) {
    if (fs::path(file).replace_extension() != stem) continue;
    return {file.string(), [=] { return cli::ReadImage(file); }};
  }
  throw cli::UsageError(
      fmt::format("{} has no image img{} beside it", homography.string(), number));
}

std::vector<Scene> ReadScenes(const fs::path& folder) {
  const std::regex homography(R"(H1to(\d+)p)");
  std::map<fs::path, size_t> numbers;
  std::vector<Scene> scenes;
  for (const fs::path& file : FilesIn(folder)) {
    const std::string name = file.filename().string();
    std::smatch parts;
    if (!std::regex_match(name, parts, homography)) continue;
    const auto [scene, fresh] = numbers.try_emplace(file.parent_path(), scenes.size());
    if (fresh) scenes.push_back({file.parent_path().filename().string(), ViewBeside(file, "1")});
    scenes[scene->second].others.emplace_back(
        ViewBeside(file, parts[1]), tools::ParseHomography(cli::ReadFile(file, 1 << 20), file));
  }
  if (scenes.size() >= 2) return scenes;
  throw cli::UsageError(fmt::format(
      "{} needs two scenes, one to train on and one to score: each a folder with images img1, img2 "
      "and so on, and homographies H1to2p and so on",
      folder.string()));
}

std::vector<Scene> GenerateScenes(int posters, int views, cli::Size size) {
  std::vector<Scene> scenes;
  for (int poster = 0; poster < posters; ++poster) {
    const std::string name = fmt::format("poster {}", poster);
    for (int number = 0; number < views; ++number) {
      const View view = GeneratePoster(poster, number, size);
      const Picture picture{name, [image = view.image] { return image; }};
      if (number == 0) {
        scenes.push_back({name, picture});
      } else {
        scenes.back().others.emplace_back(picture, view.from_first);
      }
    }
  }
  return scenes;
}

}  // namespace

Sequences OpenSequences(const Options& options) {
  const std::vector<Scene> scenes = !options.data.empty()
                                        ? ReadScenes(PartOf(options.data, "affine"))
                                    : options.quick ? GenerateScenes(2, 2, {256, 192})
                                                    : GenerateScenes(8, 5, {640, 480});
  Sequences sequences;
  for (size_t i = 0; i < scenes.size(); ++i) {
    ViewSet& set = i % 2 == 0 ? sequences.training : sequences.scored;
    const size_t first = set.pictures.size();
    set.scenes.push_back(scenes[i].name);
    set.pictures.push_back(scenes[i].first);
    for (const auto& [picture, map] : scenes[i].others) {
      set.pairs.push_back({first, set.pictures.size(), map});
      set.pictures.push_back(picture);
      if (options.quick) break;
    }
  }
  return sequences;
}

}  // namespace slotbench::studies
