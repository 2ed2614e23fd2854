#include "harness/tools/pfm.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <sstream>

#include "harness/cli/errors.h"

namespace slotbench::tools {

bool IsPfm(std::string_view bytes) { return bytes.starts_with("Pf") || bytes.starts_with("PF"); }

FloatImage DecodePfm(std::string_view bytes, const std::filesystem::path& file) {
  const auto refuse = [&](const std::string& cause) {
    return cli::UsageError(fmt::format("cannot decode {} as PFM: {}", file.string(), cause));
  };
  std::istringstream header{std::string(bytes.substr(0, 256))};
  std::string kind;
  int width = 0;
  int height = 0;
  double scale = 0;
  header >> kind >> width >> height >> scale;
  if (kind == "PF") throw refuse("it has three channels, and a disparity map has one");
  if (!header.good() || kind != "Pf" || width < 1 || height < 1 || scale == 0) {
    throw refuse("its header is not Pf, a width, a height and a scale");
  }
  if (std::max(width, height) > cli::kMaxImageSide) {
    throw refuse(
        fmt::format("it is {}x{}; the limit is {} a side", width, height, cli::kMaxImageSide));
  }

  // Writers end the header in several ways, and a float may begin with white space, so the values
  // are counted from the end.
  const std::string_view rest = bytes.substr(static_cast<size_t>(header.tellg()));
  const size_t row_bytes = static_cast<size_t>(width) * sizeof(float);
  const size_t value_bytes = row_bytes * static_cast<size_t>(height);
  if (rest.size() <= value_bytes) throw refuse("it is truncated");
  const std::string_view gap = rest.substr(0, rest.size() - value_bytes);
  if (gap.find_first_not_of(" \t\r") != gap.find('\n') || gap.find('\n') < gap.size() - 1) {
    throw refuse(fmt::format("it is longer than {}x{} values", width, height));
  }

  auto image = FloatImage::Blank(width, height);
  for (int y = 0; y < height; ++y) {
    std::memcpy(image.view().Row(height - 1 - y), &rest[gap.size() + y * row_bytes], row_bytes);
  }
  if ((scale < 0) != (std::endian::native == std::endian::little)) {
    for (float& value : image.pixels) {
      value = std::bit_cast<float>(__builtin_bswap32(std::bit_cast<uint32_t>(value)));
    }
  }
  return image;
}

std::string EncodePfm(const FloatImage& image) {
  std::string bytes = fmt::format("Pf\n{} {}\n{}\n", image.width, image.height,
                                  std::endian::native == std::endian::little ? "-1.0" : "1.0");
  cli::ReserveInHugePages(bytes, bytes.size() + image.pixels.size() * sizeof(float));
  for (int y = image.height - 1; y >= 0; --y) {
    bytes.append(reinterpret_cast<const char*>(image.view().Row(y)),
                 static_cast<size_t>(image.width) * sizeof(float));
  }
  return bytes;
}

}  // namespace slotbench::tools
