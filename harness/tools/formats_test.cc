// The files of numbers that the stereo command reads and writes.

#include <limits>

#include "harness/cli/errors.h"
#include "harness/cli/files.h"
#include "harness/cli/image_file.h"
#include "harness/probes/command.h"
#include "harness/tools/pfm.h"
#include "harness/tools/png_file.h"

namespace slotbench::tools {
namespace {

using doctest::Contains;
using testing::Data;
using namespace std::string_literals;

TEST_CASE("a PFM has its bottom row first, in either byte order") {
  const FloatImage image{1, 2, {1.0F, std::numeric_limits<float>::infinity()}};
  const std::string little = "\0\0\x80\x7F\0\0\x80\x3F"s;
  CHECK(EncodePfm(image) == "Pf\n1 2\n-1.0\n" + little);
  CHECK(DecodePfm("Pf\n1 2\n-0.003922\n" + little, "").pixels == image.pixels);
  CHECK(DecodePfm("Pf\r\n1 2\r\n-1\r\n" + little, "").pixels == image.pixels);
  CHECK(DecodePfm("Pf 1 2 1 \x7F\x80\0\0\x3F\x80\0\0"s, "").pixels == image.pixels);
  CHECK(DecodePfm("Pf\n1 1\n-1\n\n\n\x80\x3F", "").pixels[0] == doctest::Approx(1.0003));
}

TEST_CASE("a damaged PFM is refused by its cause") {
  for (const auto& [bytes, cause] : {std::pair{"Pf\n1 1\n-1\nabc", "truncated"},
                                     {"Pf\n1 1\n-1\nabcde", "longer than 1x1"},
                                     {"Pf\n1 1\n-1", "header"},
                                     {"Pf\n-1 1\n-1\nabcd", "header"},
                                     {"PF\n1 1\n-1\nabcdabcdabcd", "three channels"},
                                     {"Pf\n16385 1\n-1\nabcd", "the limit is 16384"}}) {
    CHECK_THROWS_WITH_AS(DecodePfm(bytes, "a.pfm"), Contains(cause), cli::UsageError);
  }
}

TEST_CASE("levels come as they are stored") {
  const cli::Image<uint16_t> deep{2, 2, {0, 257, 12345, 65535}};
  CHECK(cli::DecodeLevels(EncodePng(deep), "").pixels == deep.pixels);
  const cli::Image<uint16_t> shallow{2, 1, {257, 514}};
  CHECK(cli::DecodeLevels(EncodePng(shallow), "").pixels == shallow.pixels);
  const PalettePicture grey{{2, 1, {1, 0}}, {{{255, 255, 255}, {7, 7, 7}}}};
  CHECK(cli::DecodeLevels(EncodePng(grey), "").pixels == std::vector<uint16_t>{7, 255});
  CHECK(cli::DecodeLevels("P2\n# 1 2 3\n2 1\n60\n1 59", "").pixels == std::vector<uint16_t>{1, 59});
  CHECK(cli::DecodeLevels("P2 1 1 1000 999", "").pixels == std::vector<uint16_t>{999});
}

TEST_CASE("a palette gives its grey values" * doctest::skip(Data().empty())) {
  const auto file = Data() / "stereo/tsukuba/truth.png";
  const auto levels = cli::DecodeLevels(cli::ReadFile(file, 1 << 20), file);
  CHECK(std::ranges::max(levels.pixels) == 14 * 16);
}

}  // namespace
}  // namespace slotbench::tools
