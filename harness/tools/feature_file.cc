#include "harness/tools/feature_file.h"

#include <fmt/format.h>

#include <charconv>
#include <nlohmann/json.hpp>

#include "harness/cli/errors.h"
#include "harness/cli/grey_image.h"

namespace slotbench::tools {
namespace {

constexpr int kFeatureFormat = 1;

int WholeNumber(const nlohmann::json& value, std::string_view name, int least, int most) {
  if (!value.is_number_integer() || value < least || value > most) {
    throw std::invalid_argument(
        fmt::format("{} is not a whole number from {} to {}", name, least, most));
  }
  return value;
}

BriskOptions DecodeBriskOptions(const nlohmann::json& json) {
  BriskOptions options;
  options.threshold = json.at("threshold");
  options.octaves = json.at("octaves");
  options.max_keypoints = json.at("max_keypoints");
  options.interpolate_layers = json.at("interpolate_layers");
  options.pattern_scale = json.at("pattern_scale");
  options.upright = json.at("upright");
  for (const nlohmann::json& pair : json.at("pairs")) {
    const auto point = [&](size_t i) {
      return static_cast<uint8_t>(WholeNumber(pair.at(i), "a pair's point", 0, kPatternPoints - 1));
    };
    options.pairs.push_back({point(0), point(1)});
  }
  options.bits = WholeNumber(options.pairs.size(), "the count of pairs", kMinPairs, kMaxPairs);
  return options;
}

void DecodeKeypoint(const nlohmann::json& json, Features& features) {
  const auto fault = [&](std::string_view cause) {
    return std::invalid_argument(fmt::format("keypoint {} {}", features.keypoints.size(), cause));
  };
  const auto& hex = json.at("descriptor").get_ref<const std::string&>();
  if (std::ssize(hex) != 2 * features.descriptor_bytes) {
    throw fault("has a descriptor of the wrong length");
  }
  for (size_t i = 0; i < hex.size(); i += 2) {
    const char* end = hex.data() + i + 2;
    if (std::from_chars(&hex[i], end, features.descriptors.emplace_back(), 16).ptr != end) {
      throw fault("has a descriptor that is not hexadecimal");
    }
  }
  const Keypoint keypoint{json.at("x"),     json.at("y"),        json.at("size"),
                          json.at("angle"), json.at("response"), json.at("layer")};
  if (std::max(std::abs(keypoint.x), std::abs(keypoint.y)) > cli::kMaxImageSide) {
    throw fault("lies beyond any image");
  }
  features.keypoints.push_back(keypoint);
}

}  // namespace

std::string EncodeFeatures(const FeatureFile& content) {
  const BriskOptions& options = content.options;
  nlohmann::ordered_json json{
      {"threshold", options.threshold},         {"octaves", options.octaves},
      {"max_keypoints", options.max_keypoints}, {"interpolate_layers", options.interpolate_layers},
      {"pattern_scale", options.pattern_scale}, {"upright", options.upright}};
  for (const PointPair pair : options.pairs) json["pairs"].push_back({pair.first, pair.second});
  std::string text = fmt::format(
      "{{\"format\": {}, \"width\": {}, \"height\": {},\n \"brisk\": {},\n \"keypoints\": [",
      kFeatureFormat, content.width, content.height, json.dump());
  // A line each, written directly: a tree of a million keypoints would take gigabytes.
  const ImageView<const uint8_t> descriptors = content.features.descriptor_rows();
  for (int i = 0; i < descriptors.height; ++i) {
    const Keypoint& k = content.features.keypoints[i];
    fmt::format_to(
        std::back_inserter(text),
        R"({}  {{"x": {}, "y": {}, "size": {}, "angle": {}, "response": {}, "layer": {}, )"
        R"("descriptor": ")",
        i == 0 ? "\n" : ",\n", k.x, k.y, k.size, k.angle, k.response, k.layer);
    constexpr std::string_view kDigits = "0123456789abcdef";
    for (int j = 0; j < descriptors.width; ++j) {
      text += kDigits[descriptors.At(j, i) / 16];
      text += kDigits[descriptors.At(j, i) % 16];
    }
    text += "\"}";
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
    const auto json = nlohmann::json::parse(text);
    if (json.at("format") != kFeatureFormat) {
      throw std::invalid_argument(fmt::format("this release reads only format {}", kFeatureFormat));
    }
    FeatureFile content{WholeNumber(json.at("width"), "the width", 1, cli::kMaxImageSide),
                        WholeNumber(json.at("height"), "the height", 1, cli::kMaxImageSide),
                        DecodeBriskOptions(json.at("brisk")),
                        {}};
    content.features.descriptor_bytes = DescriptorBytes(content.options.bits);
    for (const auto& keypoint : json.at("keypoints").get_ref<const nlohmann::json::array_t&>()) {
      DecodeKeypoint(keypoint, content.features);
    }
    return content;
  } catch (const nlohmann::json::exception& error) {
    throw refuse(error);
  } catch (const std::invalid_argument& error) {
    throw refuse(error);
  }
}

}  // namespace slotbench::tools
