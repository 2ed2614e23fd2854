#include "harness/tools/png_file.h"

#include <png.h>
#include <zlib.h>

#include <bit>
#include <new>
#include <span>

namespace slotbench::tools {
namespace {

// libpng is C, so no exception may pass through it.
void AppendEncoded(png_structp png, png_bytep data, size_t size) {
  try {
    static_cast<std::string*>(png_get_io_ptr(png))->append(reinterpret_cast<char*>(data), size);
    return;
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): one cannot jump from here.
  }
  png_longjmp(png, 1);
}

// With no palette the image is grey. Only a lack of memory can make it fail.
template <typename T>
bool WritePng(png_structp png, png_infop info, ImageView<const T> image,
              std::span<const Rgb> palette) {
  if (info == nullptr || setjmp(png_jmpbuf(png)) != 0) return false;
  png_set_IHDR(png, info, image.width, image.height, 8 * sizeof(T),
               palette.empty() ? PNG_COLOR_TYPE_GRAY : PNG_COLOR_TYPE_PALETTE, PNG_INTERLACE_NONE,
               PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  if (!palette.empty()) {
    png_set_PLTE(png, info, reinterpret_cast<png_const_colorp>(palette.data()),
                 static_cast<int>(palette.size()));
  }
  png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_UP);
  png_set_compression_strategy(png, Z_RLE);
  png_write_info(png, info);
  if (std::endian::native == std::endian::little) png_set_swap(png);
  for (int y = 0; y < image.height; ++y) {
    png_write_row(png, reinterpret_cast<png_const_bytep>(image.Row(y)));
  }
  png_write_end(png, nullptr);
  return true;
}

template <typename T>
std::string EncodeRows(ImageView<const T> image, std::span<const Rgb> palette) {
  std::string bytes;
  png_structp png = png_create_write_struct(
      PNG_LIBPNG_VER_STRING, nullptr, [](png_structp own, const char*) { png_longjmp(own, 1); },
      nullptr);
  png_infop info = png_create_info_struct(png);
  png_set_write_fn(png, &bytes, AppendEncoded, [](png_structp) {});
  const bool written = WritePng(png, info, image, palette);
  png_destroy_write_struct(&png, &info);
  if (!written) throw std::bad_alloc();
  return bytes;
}

}  // namespace

std::string EncodePng(const PalettePicture& picture) {
  return EncodeRows(picture.indices.view(), picture.palette);
}

std::string EncodePng(const cli::Image<uint16_t>& levels) { return EncodeRows(levels.view(), {}); }

}  // namespace slotbench::tools
