#pragma once

#include <filesystem>
#include <string>

#include "harness/cli/grey_image.h"

namespace slotbench::cli {

// Enough for the largest image at 16 bits in four channels.
inline constexpr size_t kMaxImageBytes = size_t{kMaxImageSide} * kMaxImageSide * 9;

// Decodes by content, whatever the name. The image comes upright, as 8-bit BT.601 luma; alpha is
// ignored. A file that is damaged, truncated or too large is a UsageError.
GreyImage ReadImage(const std::filesystem::path& file);

struct ImagePair {
  GreyImage left;
  GreyImage right;
};

// ReadImage of each, at the same time if the decoder has the memory and no thread has been started.
ImagePair ReadBoth(const std::filesystem::path& left, const std::filesystem::path& right);

// The same for two images of one size. Others are refused by their headers, before any decoding.
ImagePair ReadPair(const std::filesystem::path& left, const std::filesystem::path& right);

// ReadImage for an image that holds numbers, which come as they are stored. `file` names the bytes.
Image<uint16_t> DecodeLevels(std::string bytes, const std::filesystem::path& file);

}  // namespace slotbench::cli
