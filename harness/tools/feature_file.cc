#include "harness/tools/feature_file.h"

#include <fmt/compile.h>

#include <charconv>
#include <limits>
#include <nlohmann/json.hpp>
#include <span>

#include "harness/cli/errors.h"
#include "harness/cli/grey_image.h"
#include "harness/cli/json_input.h"

namespace slotbench::tools {
namespace {

using cli::BadJson;
using cli::WholeNumber;
using nlohmann::json;

constexpr int kFeatureFormat = 1;
constexpr int kMaxInt = std::numeric_limits<int>::max();

float FloatAt(const json& object, const char* key) {
  constexpr double kMost = 1e38;
  return static_cast<float>(cli::Number(object.at(key), key, -kMost, kMost));
}

BriskOptions DecodeBriskOptions(const json& from) {
  BriskOptions options;
  options.threshold = WholeNumber(from.at("threshold"), "threshold", 0, kMaxInt);
  options.octaves = WholeNumber(from.at("octaves"), "octaves", 0, kMaxInt);
  options.max_keypoints = WholeNumber(from.at("max_keypoints"), "max_keypoints", 0, kMaxInt);
  options.interpolate_layers = from.at("interpolate_layers");
  options.pattern_scale = FloatAt(from, "pattern_scale");
  options.upright = from.at("upright");
  for (const json& pair : from.at("pairs")) {
    const auto point = [&](size_t i) {
      return static_cast<uint8_t>(WholeNumber(pair.at(i), "a pair's point", 0, kPatternPoints - 1));
    };
    options.pairs.push_back({point(0), point(1)});
  }
  options.bits = WholeNumber(options.pairs.size(), "the count of pairs", kMinPairs, kMaxPairs);
  return options;
}

// The first descriptor sets the length of all.
void DecodeKeypoint(const json& from, Features& features) {
  const auto fault = [&](std::string_view cause) {
    return BadJson(fmt::format("keypoint {} {}", features.keypoints.size(), cause));
  };
  const auto& hex = from.at("descriptor").get_ref<const std::string&>();
  if (features.keypoints.empty()) features.descriptor_bytes = static_cast<int>(hex.size() / 2);
  if (std::ssize(hex) != 2 * features.descriptor_bytes) {
    throw fault("has a descriptor of the wrong length");
  }
  for (size_t i = 0; i < hex.size(); i += 2) {
    const char* end = hex.data() + i + 2;
    if (std::from_chars(&hex[i], end, features.descriptors.emplace_back(), 16).ptr != end) {
      throw fault("has a descriptor that is not hexadecimal");
    }
  }
  const Keypoint keypoint{
      FloatAt(from, "x"),        FloatAt(from, "y"),
      FloatAt(from, "size"),     FloatAt(from, "angle"),
      FloatAt(from, "response"), WholeNumber(from.at("layer"), "layer", -1, kMaxInt)};
  if (std::max(std::abs(keypoint.x), std::abs(keypoint.y)) > cli::kMaxImageSide) {
    throw fault("lies beyond any image");
  }
  features.keypoints.push_back(keypoint);
}

// Written directly, with no tree, since this takes longer than finding the keypoint did.
void AppendKeypoint(const Keypoint& k, std::span<const uint8_t> descriptor, std::string& text) {
  std::array<char, 256 + 2 * DescriptorBytes(kMaxPairs)> line;
  char* end = fmt::format_to(line.data(),
                             FMT_COMPILE(R"(  {{"x": {}, "y": {}, "size": {}, "angle": {}, )"
                                         R"("response": {}, "layer": {}, "descriptor": ")"),
                             k.x, k.y, k.size, k.angle, k.response, k.layer);
  constexpr std::string_view kDigits = "0123456789abcdef";
  for (const uint8_t byte : descriptor) {
    *end++ = kDigits[byte / 16];
    *end++ = kDigits[byte % 16];
  }
  text.append(line.data(), end - line.data()).append("\"}");
}

void RequireKnownFormat(const json& format) {
  if (format == kFeatureFormat) return;
  throw BadJson(fmt::format("this release reads only format {}", kFeatureFormat));
}

}  // namespace

std::string EncodeFeatures(const FeatureFile& content) {
  const BriskOptions& options = content.options;
  nlohmann::ordered_json brisk{
      {"threshold", options.threshold},         {"octaves", options.octaves},
      {"max_keypoints", options.max_keypoints}, {"interpolate_layers", options.interpolate_layers},
      {"pattern_scale", options.pattern_scale}, {"upright", options.upright}};
  for (const PointPair pair : options.pairs) brisk["pairs"].push_back({pair.first, pair.second});
  std::string text = fmt::format(
      "{{\"format\": {}, \"width\": {}, \"height\": {},\n \"brisk\": {},\n \"keypoints\": [",
      kFeatureFormat, content.width, content.height, brisk.dump());
  const ImageView<const uint8_t> descriptors = content.features.descriptor_rows();
  constexpr size_t kUsualBytesOfNumbers = 144;
  cli::ReserveInHugePages(
      text, text.size() + descriptors.height * (kUsualBytesOfNumbers + 2 * descriptors.width));
  for (int i = 0; i < descriptors.height; ++i) {
    text += i == 0 ? "\n" : ",\n";
    AppendKeypoint(content.features.keypoints[i],
                   {descriptors.Row(i), static_cast<size_t>(descriptors.width)}, text);
  }
  text += "]}\n";
  return text;
}

FeatureFile DecodeFeatures(std::string_view text, const std::filesystem::path& file) {
  const auto refuse = [&](const std::exception& error) {
    return cli::UsageError(
        fmt::format("{} is not a valid feature file: {}", file.string(), error.what()));
  };
  try {
    FeatureFile content;
    Features& features = content.features;
    const json rest =
        cli::ParseJsonFile(text, RequireKnownFormat, "keypoints",
                           [&](const json& keypoint) { DecodeKeypoint(keypoint, features); });
    for (const char* key : {"format", "keypoints"}) {
      if (!rest.contains(key)) throw BadJson(fmt::format("it has no {}", key));
    }
    content.width = WholeNumber(rest.at("width"), "the width", 1, cli::kMaxImageSide);
    content.height = WholeNumber(rest.at("height"), "the height", 1, cli::kMaxImageSide);
    content.options = DecodeBriskOptions(rest.at("brisk"));
    const int bytes = DescriptorBytes(content.options.bits);
    if (!features.keypoints.empty() && features.descriptor_bytes != bytes) {
      throw BadJson("keypoint 0 has a descriptor of the wrong length");
    }
    features.descriptor_bytes = bytes;
    return content;
  } catch (const json::exception& error) {
    throw refuse(error);
  } catch (const BadJson& error) {
    throw refuse(error);
  }
}

}  // namespace slotbench::tools
