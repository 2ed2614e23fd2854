// Middlebury's file of floats: "Pf", the size, a scale whose sign gives the byte order, and then
// the rows from the bottom up.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "harness/cli/grey_image.h"

namespace slotbench::tools {

using FloatImage = cli::Image<float>;

bool IsPfm(std::string_view bytes);

// Values come as they are stored. `file` names the bytes in a UsageError.
FloatImage DecodePfm(std::string_view bytes, const std::filesystem::path& file);

std::string EncodePfm(const FloatImage& image);

}  // namespace slotbench::tools
