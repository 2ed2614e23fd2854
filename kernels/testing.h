// What the kernels' tests share.
#pragma once

#include <doctest/doctest.h>
#include <hwy/targets.h>
#include <slotbench/image.h>

#include <algorithm>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

namespace slotbench::testing {

template <typename T>
struct TestImage {
  TestImage(int columns, int rows, T value = 0)
      : width(columns), height(rows), pixels(static_cast<size_t>(columns * rows), value) {}

  ImageView<T> view() { return {pixels.data(), width, height, width}; }
  ImageView<T> upside_down() { return {view().Row(height - 1), width, height, -width}; }
  bool operator==(const TestImage&) const = default;

  int width;
  int height;
  std::vector<T> pixels;
};

// Random multiples of `step` up to 255; a large step makes ties.
inline TestImage<uint8_t> Noise(int width, int height, uint32_t seed, uint32_t step = 1) {
  TestImage<uint8_t> image(width, height);
  std::mt19937 random(seed);
  std::ranges::generate(image.pixels,
                        [&] { return static_cast<uint8_t>(random() % (255 / step + 1) * step); });
  return image;
}

template <class Test>
void ForEachInstructionSet(const Test& test) {
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    INFO(std::string(hwy::TargetName(target)));
    hwy::SetSupportedTargetsForTest(target);
    test();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace slotbench::testing
