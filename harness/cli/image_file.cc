#include "harness/cli/image_file.h"

#include <Magick++.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <regex>

#include "harness/cli/errors.h"
#include "harness/cli/files.h"
#include "harness/cli/forked_image.h"

namespace slotbench::cli {
namespace {

void* AllocatePixels(size_t bytes, size_t alignment) {
  void* memory = nullptr;
  if (posix_memalign(&memory, std::max(alignment, sizeof(void*)), bytes) != 0) return nullptr;
  PreferHugePages(memory, bytes);
  return memory;
}

void StartLibrary() {
  struct Library {
    Library() {
      MagickCore::SetMagickAlignedMemoryMethods(AllocatePixels, std::free);
      Magick::InitializeMagick(nullptr);
      Magick::ResourceLimits::thread(1);  // Its threads would spin on after their work.
    }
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

// What ToGrey finds for white.
constexpr uint32_t kWhiteLuma = 1000 * 65535;

// `level_of` turns a luma into a pixel.
template <class Convert>
auto ToGrey(Magick::Image& image, const Convert& level_of) {
  image.autoOrient();
  if (image.colorSpace() == Magick::CMYKColorspace) image.colorSpace(Magick::sRGBColorspace);
  auto grey = Image<decltype(level_of(0))>::Blank(static_cast<int>(image.columns()),
                                                  static_cast<int>(image.rows()));
  std::vector<std::array<uint16_t, 3>> row(image.columns());
  for (int y = 0; y < grey.height; ++y) {
    image.write(0, y, row.size(), 1, "RGB", Magick::ShortPixel, row.data());
    const auto convert = [&](const auto& luma_of) {
      std::ranges::transform(row, grey.view().Row(y), level_of, luma_of);
    };
    if (image.colorSpace() == Magick::GRAYColorspace) {
      convert([](const auto& rgb) { return 1000U * rgb[0]; });
    } else {
      convert([](const auto& rgb) { return 299U * rgb[0] + 587U * rgb[1] + 114U * rgb[2]; });
    }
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

// A file whose header has been read and found acceptable.
class Picture {
 public:
  Picture(std::string bytes, const std::filesystem::path& file) : name_(file.string()) {
    StartLibrary();
    format_ = PictureFormat(bytes);
    if (format_.empty()) {
      throw UsageError(
          fmt::format("{} is not a PNG, JPEG, PNM, BMP, TIFF, WebP or GIF image", name_));
    }
    // The decoder wants white space after the last number of a PNM in text.
    if (bytes.starts_with("P2") || bytes.starts_with("P3")) bytes += '\n';
    blob_.update(bytes.data(), bytes.size());
    const Magick::Image header = Load([&](Magick::Image& image) { image.ping(blob_); });
    size_ = {header.columns(), header.rows()};
    if (std::max(size_.first, size_.second) > kMaxImageSide) {
      throw UsageError(fmt::format("{} is {}x{}; the limit is {} a side", name_, size_.first,
                                   size_.second, kMaxImageSide));
    }
    if (size_.first > Magick::ResourceLimits::width() ||
        size_.second > Magick::ResourceLimits::height()) {
      RefuseByPolicy("width and height");
    }
    if (DecodedBytes() >
        std::max(Magick::ResourceLimits::memory(), Magick::ResourceLimits::disk())) {
      RefuseByPolicy("memory");
    }
    if (header.orientation() >= Magick::LeftTopOrientation) std::swap(size_.first, size_.second);
  }

  explicit Picture(const std::filesystem::path& file)
      : Picture(ReadFile(file, kMaxImageBytes), file) {}

  // Once upright.
  std::pair<size_t, size_t> size() const { return size_; }
  size_t pixels() const { return size_.first * size_.second; }
  // The least that the decoder takes. Beyond its policy's memory, it takes them on disk.
  size_t DecodedBytes() const { return pixels() * 4 * sizeof(Magick::Quantum); }

  GreyImage Grey() const {
    Magick::Image image = Decoded();
    constexpr uint32_t kStep = kWhiteLuma / 255;
    return ToGrey(image,
                  [](uint32_t luma) { return static_cast<uint8_t>((luma + kStep / 2) / kStep); });
  }

  Image<uint16_t> Levels() const {
    Magick::Image image = Decoded();
    const std::string_view start(static_cast<const char*>(blob_.data()), blob_.length());
    const uint64_t white = StoredWhite(image, start.substr(0, 2048));
    return ToGrey(image, [white](uint32_t luma) {
      return static_cast<uint16_t>((luma * white + kWhiteLuma / 2) / kWhiteLuma);
    });
  }

 private:
  // The machine's owner may allow the decoder less than our own limit, as Debian does by default.
  [[noreturn]] void RefuseByPolicy(const char* limits) const {
    throw UsageError(fmt::format(
        "{} is {}x{}, which is more than ImageMagick may decode here; raise {} in its policy.xml",
        name_, size_.first, size_.second, limits));
  }

  template <class Read>
  Magick::Image Load(const Read& read) const {
    try {
      return Decode(format_, read);
    } catch (const Magick::ErrorCache&) {
      RefuseByPolicy("memory");
    } catch (const Magick::ErrorResourceLimit&) {
      throw std::bad_alloc();
    } catch (const Magick::Exception& error) {
      throw UsageError(fmt::format("cannot decode {} as {}: {}{}", name_, format_, Cause(error),
                                   PossibleLimit()));
    }
  }

  // Some decoders report a limit of the policy as they would damage.
  std::string PossibleLimit() const {
    if (pixels() == 0) {
      const auto width = Magick::ResourceLimits::width();
      const auto height = Magick::ResourceLimits::height();
      if (std::min(width, height) >= kMaxImageSide) return "";
      return fmt::format("; or it is over {}x{}, the width and height in ImageMagick's policy.xml",
                         width, height);
    }
    if (DecodedBytes() <= Magick::ResourceLimits::memory()) return "";
    return fmt::format("; or its {}x{} pixels need more memory in ImageMagick's policy.xml",
                       size_.first, size_.second);
  }

  Magick::Image Decoded() const {
    return Load([&](Magick::Image& image) { image.read(blob_); });
  }

  std::string name_;
  std::string format_;
  Magick::Blob blob_;
  std::pair<size_t, size_t> size_;
};

ImagePair DecodeBoth(const Picture& left, const Picture& right) {
  // Together they must keep to the memory that the policy gives one process. A palette adds a
  // quarter.
  if ((left.DecodedBytes() + right.DecodedBytes()) / 4 * 5 > Magick::ResourceLimits::memory()) {
    return {left.Grey(), right.Grey()};
  }
  ForkedImage forked(right.pixels(), [&] { return right.Grey(); });
  GreyImage first = left.Grey();
  std::optional<GreyImage> second = forked.Wait();
  return {std::move(first), second ? std::move(*second) : right.Grey()};
}

}  // namespace

GreyImage ReadImage(const std::filesystem::path& file) { return Picture(file).Grey(); }

ImagePair ReadBoth(const std::filesystem::path& left, const std::filesystem::path& right) {
  const std::array pictures{Picture(left), Picture(right)};
  return DecodeBoth(pictures[0], pictures[1]);
}

ImagePair ReadPair(const std::filesystem::path& left, const std::filesystem::path& right) {
  const auto require_same = [&](auto left_size, auto right_size) {
    if (left_size == right_size) return;
    throw UsageError(fmt::format("{} is {}x{} but {} is {}x{}; a stereo pair must match",
                                 left.string(), left_size.first, left_size.second, right.string(),
                                 right_size.first, right_size.second));
  };
  const std::array pictures{Picture(left), Picture(right)};
  require_same(pictures[0].size(), pictures[1].size());
  ImagePair pair = DecodeBoth(pictures[0], pictures[1]);
  // A file may give its orientation only after its pixels.
  require_same(std::pair(pair.left.width, pair.left.height),
               std::pair(pair.right.width, pair.right.height));
  return pair;
}

Image<uint16_t> DecodeLevels(std::string bytes, const std::filesystem::path& file) {
  return Picture(std::move(bytes), file).Levels();
}

}  // namespace slotbench::cli
