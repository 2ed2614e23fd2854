#include "harness/cli/image_file.h"

#include <Magick++.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <regex>

#include "harness/cli/errors.h"
#include "harness/cli/files.h"

namespace slotbench::cli {
namespace {

void StartLibrary() {
  struct Library {
    Library() { Magick::InitializeMagick(nullptr); }
    ~Library() { Magick::TerminateMagick(); }
  };
  static const Library kLibrary;
}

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

// White becomes `white`.
template <typename T>
Image<T> ToGrey(Magick::Image& image, uint32_t white) {
  image.autoOrient();
  if (image.colorSpace() == Magick::CMYKColorspace) image.colorSpace(Magick::sRGBColorspace);
  auto grey = Image<T>::Blank(static_cast<int>(image.columns()), static_cast<int>(image.rows()));
  std::vector<std::array<uint16_t, 3>> row(image.columns());
  for (int y = 0; y < grey.height; ++y) {
    image.write(0, y, row.size(), 1, "RGB", Magick::ShortPixel, row.data());
    std::ranges::transform(row, grey.view().Row(y), [white](const auto& rgb) {
      constexpr uint64_t kScale = 1000 * 65535;
      const uint64_t luma = 299U * rgb[0] + 587U * rgb[1] + 114U * rgb[2];
      return static_cast<T>((luma * white + kScale / 2) / kScale);
    });
  }
  return grey;
}

// The stored value of white. The decoder tells only how many bits that takes, and a PNM may choose
// any.
uint32_t StoredWhite(const Magick::Image& image, std::string_view start) {
  static const std::regex kPnm(R"(^P[2356](?:(?:\s|#.*[\r\n])+(\d+)){3})");
  std::cmatch header;
  if (std::regex_search(start.data(), start.data() + start.size(), header, kPnm)) {
    return static_cast<uint32_t>(std::stoul(header[1]));
  }
  // A palette has 8-bit entries, however few bits choose among them.
  return image.depth() > 8 ? (1U << std::min<size_t>(image.depth(), 16)) - 1 : 255;
}

// Returns convert(the decoded picture).
template <class Convert>
auto DecodePicture(std::string bytes, const std::filesystem::path& file, const Convert& convert) {
  StartLibrary();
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
    return convert(decoded);
  } catch (const Magick::Exception& error) {
    throw UsageError(
        fmt::format("cannot decode {} as {}: {}", file.string(), format, Cause(error)));
  }
}

// `colour_type` and `bits` are as in PNG's header.
template <typename T>
std::string Encode(const Image<T>& pixels, const char* channels, Magick::StorageType storage,
                   const char* colour_type, size_t bits) {
  StartLibrary();
  Magick::Image image(static_cast<size_t>(pixels.width), static_cast<size_t>(pixels.height),
                      channels, storage, pixels.pixels.data());
  image.depth(bits);
  image.defineValue("png", "color-type", colour_type);
  image.defineValue("png", "bit-depth", std::to_string(bits));
  // No date, so that the bytes repeat, and no gamma, which a reader might apply to numbers.
  image.defineValue("png", "exclude-chunks", "all");
  image.quality(11);  // The quickest compression, after the quickest filter.
  Magick::Blob blob;
  image.write(&blob, "PNG");
  return {static_cast<const char*>(blob.data()), blob.length()};
}

}  // namespace

GreyImage ReadImage(const std::filesystem::path& file) {
  return DecodePicture(ReadFile(file, kMaxImageBytes), file,
                       [](Magick::Image& image) { return ToGrey<uint8_t>(image, 255); });
}

Image<uint16_t> DecodeLevels(std::string bytes, const std::filesystem::path& file) {
  const std::string start = bytes.substr(0, 2048);
  return DecodePicture(std::move(bytes), file, [&](Magick::Image& image) {
    return ToGrey<uint16_t>(image, StoredWhite(image, start));
  });
}

std::string EncodePng(const Image<Rgb>& image) {
  return Encode(image, "RGB", Magick::CharPixel, "2", 8);
}

std::string EncodePng(const Image<uint16_t>& image) {
  return Encode(image, "I", Magick::ShortPixel, "0", 16);
}

}  // namespace slotbench::cli
