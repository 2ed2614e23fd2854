#include "harness/cli/scene.h"

#include <algorithm>

#include "harness/api/random.h"

namespace slotbench::cli {
namespace {

// A surface that faces the cameras, where it lies in the left image.
struct Panel {
  int left;
  int top;
  int right;
  int bottom;
  int disparity;
  int brightness;
  uint64_t texture;
};

// Random values from -128 to 127 on a grid of 2^octave pixels, interpolated between.
int SmoothNoise(uint64_t seed, int x, int y, int octave) {
  const int cell = 1 << octave;
  const auto corner = [&](int dx, int dy) {
    return static_cast<int>(HashPoint(seed, (x >> octave) + dx, (y >> octave) + dy) % 256) - 128;
  };
  const int u = x & (cell - 1);
  const int v = y & (cell - 1);
  const int upper = corner(0, 0) * (cell - u) + corner(1, 0) * u;
  const int lower = corner(0, 1) * (cell - u) + corner(1, 1) * u;
  return (upper * (cell - v) + lower * v) >> (2 * octave);
}

// Coarse detail is stronger than fine, as in photographs.
int Shade(const Panel& panel, int x, int y) {
  return panel.brightness +
         (SmoothNoise(panel.texture, x, y, 5) * 8 + SmoothNoise(panel.texture + 1, x, y, 3) * 5 +
          SmoothNoise(panel.texture + 2, x, y, 1) * 3) /
             20;
}

// Farthest first.
std::vector<Panel> PlacePanels(int width, int height, Random& random) {
  std::vector<Panel> panels;
  for (int disparity = 18; disparity < 60; disparity += 3) {
    const int left = random.Between(0, width);
    const int top = random.Between(0, height);
    panels.push_back({left, top, left + random.Between(width / 16, width / 4),
                      top + random.Between(height / 16, height / 3), disparity,
                      random.Between(50, 205), random.Next()});
  }
  return panels;
}

}  // namespace

Scene GenerateScene(int width, int height, uint64_t seed) {
  Random random(seed);
  std::vector<Panel> panels = PlacePanels(width, height, random);
  panels.insert(panels.begin(), {-64, 0, width + 64, height, 0, 120, random.Next()});

  const auto pixels = static_cast<size_t>(width) * static_cast<size_t>(height);
  const GreyImage blank{width, height, std::vector<uint8_t>(pixels)};
  Scene scene{blank, blank, blank};
  for (int y = 0; y < height; ++y) {
    panels[0].disparity = 2 + 14 * y / height;
    const auto at = [&](GreyImage& image, int x) -> uint8_t& {
      return image
          .pixels[static_cast<size_t>(y) * static_cast<size_t>(width) + static_cast<size_t>(x)];
    };
    // Each camera adds noise of its own.
    const auto expose = [&](int shade, int x, uint64_t camera) {
      const int noise = static_cast<int>(HashPoint(seed + camera, x, y) % 5) - 2;
      return static_cast<uint8_t>(std::clamp(shade + noise, 0, 255));
    };
    for (const Panel& panel : panels) {
      if (y < panel.top || y >= panel.bottom) continue;
      for (int x = std::max(panel.left, 0); x < std::min(panel.right, width + panel.disparity);
           ++x) {
        const int shade = Shade(panel, x, y);
        if (x >= panel.disparity) at(scene.right, x - panel.disparity) = expose(shade, x, 1);
        if (x >= width) continue;
        at(scene.left, x) = expose(shade, x, 2);
        at(scene.disparity, x) = static_cast<uint8_t>(panel.disparity);
      }
    }
  }
  return scene;
}

}  // namespace slotbench::cli
