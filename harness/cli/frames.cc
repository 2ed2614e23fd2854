#include "harness/cli/frames.h"

#include <fmt/core.h>

#include "harness/cli/image_file.h"
#include "harness/cli/plan.h"
#include "harness/cli/scene.h"

namespace slotbench::cli {
namespace {

Frames LoadPixels(const FrameFiles& files, const std::string& size) {
  if (!files.image.empty()) return {{ReadImage(files.image)}, files.image.filename().string()};
  if (files.left.empty()) {
    const auto [width, height] = size.empty() ? Size{640, 480} : ParseSize(size);
    Scene scene = GenerateScene(width, height);
    return {{std::move(scene.left), std::move(scene.right)}, "generated scene"};
  }
  auto [left, right] = ReadPair(files.left, files.right);
  return {
      {std::move(left), std::move(right)},
      fmt::format("{} and {}", files.left.filename().string(), files.right.filename().string())};
}

}  // namespace

std::string Conditions::Request() const {
  return (layout == Conditions().layout ? "" : "layout " + layout + '\n') + (cold ? "cold\n" : "");
}

std::string Frames::Request() const {
  std::string request =
      conditions.Request() + fmt::format("size {} {}\n", images[0].width, images[0].height);
  for (const GreyImage& image : images) {
    request.append("frame\n").append(image.pixels.begin(), image.pixels.end());
  }
  return request;
}

Frames LoadFrames(const FrameFiles& files, const std::string& size) {
  Frames frames = LoadPixels(files, size);
  frames.conditions = files.conditions;
  if (files.conditions.layout != Conditions().layout)
    frames.description += ", " + files.conditions.layout;
  if (files.conditions.cold) frames.description += ", cold";
  return frames;
}

}  // namespace slotbench::cli
