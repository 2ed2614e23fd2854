// Disparity maps in files. In memory they are in pixels, and infinite where there is no answer.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "harness/tools/pfm.h"

namespace slotbench::tools {

enum class DisparityFormat : uint8_t { kPfm, kColour, kKitti };

// By the extension: .pfm, or .png for the colour picture.
std::optional<DisparityFormat> FormatOfName(const std::filesystem::path& file);

// The picture's colours run from blue at `least` to red at `most`.
std::string EncodeDisparity(const FloatImage& disparity, DisparityFormat format, int least,
                            int most);

// A PFM, or an image of disparities times `scale` in which 0 is unknown.
FloatImage ReadDisparity(const std::filesystem::path& file, std::optional<double> scale);

}  // namespace slotbench::tools
