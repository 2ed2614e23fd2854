#include "harness/cli/image_file.h"

#include <Magick++.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "harness/cli/errors.h"
#include "harness/cli/files.h"

namespace slotbench::cli {
namespace {

// Enough for the largest image at 16 bits in four channels.
constexpr size_t kMaxFileBytes = size_t{kMaxImageSide} * kMaxImageSide * 9;

struct Library {
  Library() { Magick::InitializeMagick(nullptr); }
  ~Library() { Magick::TerminateMagick(); }
};

// ImageMagick also reads documents and scripts, some by running other programs.
std::string PictureFormat(const std::string& bytes) {
  constexpr std::array<std::string_view, 12> kFormats{
      "PNG", "JPEG", "PBM", "PGM", "PPM", "PAM", "BMP", "TIFF", "TIFF64", "WEBP", "GIF", "PNM"};
  MagickCore::ExceptionInfo* ignored = MagickCore::AcquireExceptionInfo();
  const MagickCore::MagicInfo* magic = MagickCore::GetMagicInfo(
      reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), ignored);
  MagickCore::DestroyExceptionInfo(ignored);
  const char* name = magic != nullptr ? MagickCore::GetMagicName(magic) : "";
  return std::ranges::count(kFormats, name) != 0 ? name : "";
}

// ImageMagick's messages are "program: cause `file' @ source location".
std::string Cause(const Magick::Exception& error) {
  std::string text = error.what();
  if (const size_t colon = text.find(": "); colon != std::string::npos) text.erase(0, colon + 2);
  return text.substr(0, std::min(text.find(" `"), text.find(" @")));
}

// Some decoders only warn of a file that ends early, and fill the rest in. Warnings about metadata
// leave the pixels whole.
template <class Read>
Magick::Image Decode(const std::string& format, const Read& read) {
  Magick::Image image;
  image.magick(format);
  image.subRange(1);
  try {
    read(image);
  } catch (const Magick::Warning& warning) {
    if (!image.isValid()) throw Magick::ErrorCorruptImage("it is damaged or truncated");
    for (const Magick::Exception* also = &warning; also != nullptr; also = also->nested()) {
      if (dynamic_cast<const Magick::WarningCorruptImage*>(also) != nullptr) throw;
    }
  }
  return image;
}

GreyImage ToGrey(Magick::Image& image) {
  image.autoOrient();
  if (image.colorSpace() == Magick::CMYKColorspace) image.colorSpace(Magick::sRGBColorspace);
  GreyImage grey{static_cast<int>(image.columns()), static_cast<int>(image.rows()), {}};
  grey.pixels.reserve(image.columns() * image.rows());
  std::vector<std::array<uint16_t, 3>> row(image.columns());
  for (int y = 0; y < grey.height; ++y) {
    image.write(0, y, row.size(), 1, "RGB", Magick::ShortPixel, row.data());
    for (const auto& [red, green, blue] : row) {
      constexpr int kScale = 1000 * 257;
      grey.pixels.push_back(
          static_cast<uint8_t>((299 * red + 587 * green + 114 * blue + kScale / 2) / kScale));
    }
  }
  return grey;
}

}  // namespace

GreyImage ReadImage(const std::filesystem::path& file) {
  std::string bytes = ReadFile(file, kMaxFileBytes);
  static const Library kLibrary;
  const std::string format = PictureFormat(bytes);
  if (format.empty()) {
    throw UsageError(
        fmt::format("{} is not a PNG, JPEG, PNM, BMP, TIFF, WebP or GIF image", file.string()));
  }
  // The decoder wants white space after the last number of a PNM in text.
  if (bytes.starts_with("P2") || bytes.starts_with("P3")) bytes += '\n';
  try {
    const Magick::Blob blob(bytes.data(), bytes.size());
    const Magick::Image header = Decode(format, [&](Magick::Image& image) { image.ping(blob); });
    if (std::max(header.columns(), header.rows()) > kMaxImageSide) {
      throw UsageError(fmt::format("{} is {}x{}; the limit is {} a side", file.string(),
                                   header.columns(), header.rows(), kMaxImageSide));
    }
    Magick::Image decoded = Decode(format, [&](Magick::Image& image) { image.read(blob); });
    return ToGrey(decoded);
  } catch (const Magick::Exception& error) {
    throw UsageError(
        fmt::format("cannot decode {} as {}: {}", file.string(), format, Cause(error)));
  }
}

}  // namespace slotbench::cli
