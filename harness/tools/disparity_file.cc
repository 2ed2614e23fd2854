#include "harness/tools/disparity_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "harness/cli/errors.h"
#include "harness/cli/files.h"
#include "harness/cli/image_file.h"
#include "harness/tools/png_file.h"

namespace slotbench::tools {
namespace {

// `share` is from 0 to 1. No colour is near black, which stands for no answer.
Rgb Ramp(float share) {
  constexpr std::array<Rgb, 6> kStops{{{50, 40, 170},
                                       {30, 130, 250},
                                       {30, 220, 190},
                                       {170, 240, 50},
                                       {255, 160, 30},
                                       {205, 25, 25}}};
  const float place = share * (kStops.size() - 1);
  const size_t stop = std::min(static_cast<size_t>(place), kStops.size() - 2);
  const float rest = place - static_cast<float>(stop);
  Rgb colour{};
  std::ranges::transform(kStops[stop], kStops[stop + 1], colour.begin(), [&](float from, float to) {
    return static_cast<uint8_t>(from + rest * (to - from));
  });
  return colour;
}

// Index 0 is no answer.
PalettePicture InColour(const FloatImage& disparity, int least, int most) {
  constexpr float kSteps = 254;
  const auto start = static_cast<float>(least);
  const float scale = kSteps / static_cast<float>(std::max(most - least, 1));
  const auto index_of = [=](float value) {
    const float place = std::min(std::max((value - start) * scale, 0.0F), kSteps) + 1.5F;
    return static_cast<uint8_t>(std::isfinite(value) ? place : 0);
  };
  PalettePicture picture{disparity.Map(index_of), {}};
  for (int index = 1; index < std::ssize(picture.palette); ++index) {
    picture.palette[index] = Ramp(static_cast<float>(index - 1) / kSteps);
  }
  return picture;
}

// 256ths of a pixel. 0 is no answer, so a disparity of 0 is stored as 1.
uint16_t KittiLevel(float disparity) {
  if (!std::isfinite(disparity)) return 0;
  if (disparity < 0 || disparity >= 256) {
    throw cli::UsageError(fmt::format(
        "KITTI's format holds disparities from 0 to under 256, not {}; write a .pfm", disparity));
  }
  return std::max<uint16_t>(static_cast<uint16_t>(disparity * 256), 1);
}

}  // namespace

std::optional<DisparityFormat> FormatOfName(const std::filesystem::path& file) {
  std::string extension = file.extension();
  std::ranges::transform(extension, extension.begin(),
                         [](unsigned char c) { return std::tolower(c); });
  if (extension == ".pfm") return DisparityFormat::kPfm;
  if (extension == ".png") return DisparityFormat::kColour;
  return std::nullopt;
}

std::string EncodeDisparity(const FloatImage& disparity, DisparityFormat format, int least,
                            int most) {
  if (format == DisparityFormat::kPfm) return EncodePfm(disparity);
  if (format == DisparityFormat::kKitti) return EncodePng(disparity.Map(KittiLevel));
  return EncodePng(InColour(disparity, least, most));
}

FloatImage ReadDisparity(const std::filesystem::path& file, std::optional<double> scale) {
  std::string bytes = cli::ReadFile(file, cli::kMaxImageBytes);
  if (IsPfm(bytes)) {
    return DecodePfm(bytes, file).Map([&](float value) {
      return static_cast<float>(value / scale.value_or(1));
    });
  }
  const auto levels = cli::DecodeLevels(std::move(bytes), file);
  if (!scale) {
    throw cli::UsageError(
        fmt::format("{} is an image, so give --truth-scale: its levels for each pixel of disparity",
                    file.string()));
  }
  return levels.Map([&](uint16_t level) {
    return level == 0 ? std::numeric_limits<float>::infinity() : static_cast<float>(level / *scale);
  });
}

}  // namespace slotbench::tools
