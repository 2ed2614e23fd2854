#include <algorithm>
#include <optional>
#include <tuple>

#include "kernels/reference/features.h"

namespace slotbench::reference {
namespace {

constexpr int kOne = 256;  // Fractions of a pixel, a layer or a score.

// The side of a layer's pixel, in halves of the image's: 2, 3, 4, 6, 8 and so on.
int HalfPixels(int layer) { return (layer % 2 == 0 ? 2 : 3) << (layer / 2); }

// Any 9 neighbouring pixels of the circle include one of each two opposite ones.
bool MayBeCorner(Image image, int x, int y, int threshold) {
  const int centre = image.At(x, y);
  const auto [low_x, high_x] = std::minmax(image.At(x - 3, y), image.At(x + 3, y));
  const auto [low_y, high_y] = std::minmax(image.At(x, y - 3), image.At(x, y + 3));
  return std::min(high_x, high_y) > centre + threshold ||
         std::max(low_x, low_y) < centre - threshold;
}

int PeakOffset(int before, int middle, int after) {
  const int offset = kOne / 2 * (after - before) / std::max(2 * middle - before - after, 1);
  return std::clamp(offset, 1 - kOne / 2, kOne / 2 - 1);
}

// The score of layer `other` at the centre of pixel (x, y) of `layer`.
int ScoreIn(const std::vector<Image>& layers, int other, int layer, int x, int y,
            bool interpolate) {
  if (other < 0 || other >= static_cast<int>(layers.size())) return 0;
  const auto map = [&](int at) {
    return (at * kOne + kOne / 2) * HalfPixels(layer) / HalfPixels(other);
  };
  if (!interpolate) return kOne * FastScore(layers[other], map(x) / kOne, map(y) / kOne);
  const int u = map(x) - kOne / 2;
  const int v = map(y) - kOne / 2;
  const auto along_row = [&](int row) {
    return (kOne - u % kOne) * FastScore(layers[other], u / kOne, row) +
           u % kOne * FastScore(layers[other], u / kOne + 1, row);
  };
  return ((kOne - v % kOne) * along_row(v / kOne) + v % kOne * along_row(v / kOne + 1)) / kOne;
}

// A keypoint beats its neighbours in position and scale. A tie goes to the lower layer, row or
// column.
std::optional<Keypoint> KeypointAt(const std::vector<Image>& layers, int layer, int x, int y,
                                   const BriskOptions& options) {
  const int score = FastScore(layers[layer], x, y);
  if (score < options.threshold) return {};
  std::array<int, 3> columns{};
  std::array<int, 3> rows{};
  for (int j = 0; j < 3; ++j) {
    for (int i = 0; i < 3; ++i) {
      const int neighbour = FastScore(layers[layer], x + i - 1, y + j - 1);
      if (3 * j + i < 4 ? neighbour >= score : neighbour > score) return {};
      columns[i] += (j == 1 ? 2 : 1) * neighbour;
      rows[j] += (i == 1 ? 2 : 1) * neighbour;
    }
  }
  const int below = ScoreIn(layers, layer - 1, layer, x, y, options.interpolate_layers);
  const int above = ScoreIn(layers, layer + 1, layer, x, y, options.interpolate_layers);
  if (below >= score * kOne || above > score * kOne) return {};

  const auto coordinate = [&](int at, const std::array<int, 3>& lines) {
    const int peak = at * kOne + kOne / 2 + PeakOffset(lines[0], lines[1], lines[2]);
    return static_cast<float>(peak * HalfPixels(layer) - kOne) / (2 * kOne);
  };
  const int offset = PeakOffset(below, score * kOne, above);
  const int half_pixels = (kOne - std::abs(offset)) * HalfPixels(layer) +
                          std::abs(offset) * HalfPixels(offset < 0 ? layer - 1 : layer + 1);
  return Keypoint{.x = coordinate(x, columns),
                  .y = coordinate(y, rows),
                  .size = static_cast<float>(12 * half_pixels) / (2 * kOne),
                  .response = static_cast<float>(score),
                  .layer = layer};
}

}  // namespace

int FastScore(Image image, int x, int y) {
  if (x < 3 || y < 3 || x >= image.width - 3 || y >= image.height - 3) return 0;
  static constexpr std::array kCircleX{0, 1, 2, 3, 3, 3, 2, 1, 0, -1, -2, -3, -3, -3, -2, -1};
  static constexpr std::array kCircleY{-3, -3, -2, -1, 0, 1, 2, 3, 3, 3, 2, 1, 0, -1, -2, -3};
  std::array<int, 16 + 8> circle;
  for (int i = 0; i < 16; ++i) {
    circle[i] = image.At(x + kCircleX[i], y + kCircleY[i]) - image.At(x, y);
  }
  for (int i = 0; i < 8; ++i) circle[16 + i] = circle[i];
  int contrast = 1;
  for (int start = 0; start < 16; ++start) {
    const int sign = circle[start] > 0 ? 1 : -1;
    int least = 255;
    for (int i = 0; i < 9 && least > contrast; ++i) {
      least = std::min(least, sign * circle[start + i]);
    }
    contrast = std::max(contrast, least);
  }
  return contrast - 1;
}

Status Brisk::BuildPyramid(Image image) {
  layers_.assign(1, image);
  for (int layer = 1; layer < 2 * options_.octaves; ++layer) {
    const Image from = layer == 1 ? image : layers_[layer - 2];
    const auto size = layer == 1 ? TwoThirdSize : HalfSize;
    pixels_[layer].resize(static_cast<size_t>(size(from.width)) * size(from.height));
    const ImageView<uint8_t> to{pixels_[layer].data(), size(from.width), size(from.height),
                                size(from.width)};
    const Status status = (layer == 1 ? steps_.two_third_sample : steps_.half_sample)(from, to);
    if (!status.ok()) return status;
    layers_.push_back(to);
  }
  return {};
}

// While sorted by strength, `id` remembers each keypoint's place.
void Brisk::KeepStrongest(std::vector<Keypoint>& keypoints) {
  for (size_t i = 0; i < keypoints.size(); ++i) keypoints[i].id = static_cast<int32_t>(i);
  std::ranges::sort(keypoints, {}, [](const Keypoint& k) { return std::pair(-k.response, k.id); });
  keypoints.resize(std::min(keypoints.size(), static_cast<size_t>(options_.max_keypoints)));
  std::ranges::sort(keypoints, {}, &Keypoint::id);
  for (Keypoint& keypoint : keypoints) keypoint.id = -1;
}

Status Brisk::Detect(Image image, std::vector<Keypoint>& keypoints, Image mask) {
  if (const Status status = BuildPyramid(image); !status.ok()) return status;
  keypoints.clear();
  const auto wanted = [&](const Keypoint& k) {
    const auto nearest = [](float at) { return static_cast<int>(at * 2 + 1) / 2; };
    return scales_[brisk::ScaleIndex(k.size)].Fits(k, image.width, image.height) &&
           (mask.empty() || mask.At(nearest(k.x), nearest(k.y)) != 0);
  };
  for (int layer = 0; layer < static_cast<int>(layers_.size()); ++layer) {
    const Image pixels = layers_[layer];
    for (int y = 3; y < pixels.height - 3; ++y) {
      for (int x = 3; x < pixels.width - 3; ++x) {
        if (!MayBeCorner(pixels, x, y, options_.threshold)) continue;
        const std::optional<Keypoint> keypoint = KeypointAt(layers_, layer, x, y, options_);
        if (keypoint && wanted(*keypoint)) keypoints.push_back(*keypoint);
      }
    }
  }
  if (options_.max_keypoints > 0) KeepStrongest(keypoints);
  return {};
}

}  // namespace slotbench::reference
