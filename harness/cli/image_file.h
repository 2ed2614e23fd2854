#pragma once

#include <filesystem>

#include "harness/cli/grey_image.h"

namespace slotbench::cli {

// Decodes by content, whatever the name. The image comes upright, as 8-bit BT.601 luma; alpha is
// ignored. A file that is damaged, truncated or too large is a UsageError.
GreyImage ReadImage(const std::filesystem::path& file);

}  // namespace slotbench::cli
