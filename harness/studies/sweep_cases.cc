#include "harness/studies/sweep_cases.h"

#include <fmt/core.h>

#include "harness/studies/pictures.h"
#include "harness/studies/stereo_pairs.h"

namespace slotbench::studies {
namespace {

constexpr cli::Size kTile{640, 480};

cli::ImagePair SamePair(const cli::GreyImage& image) { return {image, image}; }

cli::GreyImage Noise(uint64_t seed) {
  auto image = cli::GreyImage::Blank(kTile.width, kTile.height);
  cv::RNG(seed).fill(AsMat(image), cv::RNG::UNIFORM, 0, 256);
  return image;
}

// Repeating a tile gives every size the same work for each pixel.
cli::GreyImage Tiled(const cli::GreyImage& tile, cli::Size size) {
  const cv::Mat all =
      cv::repeat(AsMat(tile), size.height / tile.height + 1, size.width / tile.width + 1);
  return AsImage(all({0, 0, size.width, size.height}));
}

std::string NameOf(cli::Size size) { return fmt::format("{}x{}", size.width, size.height); }

// Our variant, the peers, and `copy`. A suite with no `tuned` has all that are not references.
std::vector<std::string> VariantsToSweep(const cli::KernelInfo& kernel) {
  const bool has_tuned = std::ranges::count(kernel.variants, "tuned", &cli::VariantInfo::name) > 0;
  std::vector<std::string> names;
  for (const cli::VariantInfo& variant : kernel.variants) {
    const bool ours = has_tuned ? variant.name == "tuned" : !variant.plain;
    if (ours || variant.peer || variant.name == "copy") names.push_back(variant.name);
  }
  return names;
}

void AddParameterEnds(const cli::KernelInfo& kernel, bool takes_frames, bool timed,
                      const SweepCase& usual, std::vector<SweepCase>& cases) {
  for (const cli::ParameterInfo& parameter : kernel.parameters) {
    // These exist to turn a vector step off.
    if (parameter.name.starts_with("vector_")) continue;
    // With no frame the parameters are the sizes, which under an emulator stop short as frames do.
    const bool is_size = !takes_frames && parameter.step == 1 && parameter.value >= 16;
    const int most = is_size && !timed && parameter.most / 8 > parameter.value ? 8 * parameter.value
                                                                               : parameter.most;
    for (const int end : {parameter.least, most}) {
      if (end == parameter.value) continue;
      Experiment experiment = usual.experiment;
      // A huge size needs the others to be small.
      for (const cli::ParameterInfo& other : kernel.parameters) {
        if (!is_size || end / 100 <= parameter.value || other.value < 100 || other.step > 1)
          continue;
        experiment.settings[other.name] = std::max(other.least, other.value / 16);
      }
      experiment.settings[parameter.name] = end;
      cases.push_back(
          {cli::CaseInfo{.seed = {}, .params = experiment.settings, .unit = {}}.Describe(),
           experiment, false});
    }
  }
}

}  // namespace

SweepFrames::SweepFrames(const std::filesystem::path& data) {
  tiles_["scene"] = FindPairs({})[0].load();
  tiles_["flat"] = SamePair(AsImage(cv::Mat(kTile.height, kTile.width, CV_8U, cv::Scalar(128))));
  tiles_["noise"] = {Noise(1), Noise(2)};
  if (!data.empty()) tiles_["real"] = FindPairs(data)[0].load();
}

std::vector<std::string> SweepFrames::Contents() const {
  std::vector<std::string> names;
  names.reserve(tiles_.size());
  for (const auto& [name, tile] : tiles_) names.push_back(name);
  return names;
}

const cli::Frames& SweepFrames::Get(const std::string& content, cli::Size size) {
  cli::Frames& frames = frames_[{content, size.width, size.height}];
  const cli::ImagePair& tile = tiles_.at(content);
  if (frames.images.empty()) frames.images = {Tiled(tile.left, size), Tiled(tile.right, size)};
  return frames;
}

SweepCase UsualCase(const cli::KernelInfo& kernel, const SweepRange& range, SweepFrames& frames) {
  return {
      "usual", {kernel.name, VariantsToSweep(kernel), {}, &frames.Get("scene", range.usual)}, true};
}

std::vector<SweepCase> OtherCases(const cli::KernelInfo& kernel, bool takes_frames,
                                  const SweepRange& range, SweepFrames& frames) {
  const SweepCase usual = UsualCase(kernel, range, frames);
  std::vector<SweepCase> cases;
  const auto add = [&](std::string name, const std::string& content, cli::Size size,
                       const cli::Conditions& conditions = {}) {
    if (int64_t{size.width} * size.height > range.most_pixels) return;
    Experiment experiment = usual.experiment;
    experiment.frames = &frames.Get(content, size);
    experiment.conditions = conditions;
    // A thin frame is largely margin, which some kernels skip.
    const bool thin = std::max(size.width, size.height) > 2 * std::min(size.width, size.height);
    cases.push_back({std::move(name), std::move(experiment), content == "scene" && !thin});
  };
  add("unaligned", "scene", range.usual, {.layout = "unaligned"});
  add("power-of-two stride", "scene", range.usual, {.layout = "power-of-two"});
  // The model starts with empty caches anyway.
  if (range.timed) add("cold", "scene", range.usual, {.cold = true});
  if (!range.quick) AddParameterEnds(kernel, takes_frames, range.timed, usual, cases);
  if (!takes_frames) return cases;

  for (const std::string& content : frames.Contents()) {
    if (content != "scene") add(content, content, range.usual);
  }
  constexpr std::array<cli::Size, 12> kSizes{{{16, 16},
                                              {67, 49},
                                              {161, 121},
                                              {320, 240},
                                              {640, 480},
                                              {641, 481},
                                              {101, 3200},
                                              {5000, 64},
                                              {1024, 768},
                                              {1920, 1080},
                                              {4096, 2160},
                                              {7680, 4320}}};
  for (const cli::Size size : kSizes) {
    if (NameOf(size) != NameOf(range.usual)) add(NameOf(size), "scene", size);
  }
  return cases;
}

}  // namespace slotbench::studies
