// Input past a limit of docs/commands.md, or past the memory, is refused and loses nothing.

#include "harness/cli/files.h"
#include "harness/probes/command.h"

namespace slotbench::testing {
namespace {

// The sanitizer reserves terabytes of addresses.
#if defined(__SANITIZE_ADDRESS__)
constexpr bool kSanitized = true;
#elif defined(__clang__)
constexpr bool kSanitized = __has_feature(address_sanitizer);
#else
constexpr bool kSanitized = false;
#endif

// `arguments` end with the option that names an output.
void CheckStopped(const std::string& before, const std::string& arguments,
                  const std::string& message) {
  cli::WriteFile(Temporary() / "kept.pfm", "earlier");
  const Result result = Slotbench(arguments + " kept.pfm", before);
  INFO(before, " ", arguments, "\n", result.err);
  CHECK(result.status == 2);
  CHECK(Has(result.err, message));
  CHECK(std::ranges::count(result.err, '\n') == 1);
  CHECK(cli::ReadFile(Temporary() / "kept.pfm", 100) == "earlier");
}

// Black, and with no blocks on the disk.
void SaveBlank(const std::string& name, size_t width, size_t height) {
  const std::string header =
      "P5 " + std::to_string(width) + " " + std::to_string(height) + " 255\n";
  cli::WriteFile(Temporary() / name, header);
  resize_file(Temporary() / name, header.size() + width * height);
}

TEST_CASE("a file that is too large is refused with its limit") {
  SaveBlank("vast.json", 65536, 65536);
  SaveBlank("a.pgm", 40, 30);
  for (const auto& [arguments, limit] :
       {std::pair{"features vast.json -o", "2304 MB"},
        {"match vast.json vast.json -o", "1024 MB"},
        {"report vast.json -o", "256 MB"},
        {"read-log vast.json --json", "256 MB"},
        {"features a.pgm --pairs /dev/zero -o", "1 MB"},
        {"stereo a.pgm a.pgm --calib vast.json --depth", "64 KB"}}) {
    CheckStopped("", arguments, std::string("is too large; the limit for such a file is ") + limit);
  }
}

TEST_CASE("ImageMagick's policy holds, for either image of a pair") {
  SaveBlank("a.pgm", 400, 300);
  const auto under = [](const std::string& rules) {
    cli::WriteFile(Temporary() / "policy.xml", "<policymap>" + rules + "</policymap>");
    return std::string("MAGICK_CONFIGURE_PATH=.");
  };
  CheckStopped("MAGICK_WIDTH_LIMIT=399", "stereo a.pgm a.pgm -o",
               "a.pgm is 400x300, which is more than ImageMagick may decode here; raise width");
  CheckStopped("MAGICK_MEMORY_LIMIT=9999 MAGICK_MAP_LIMIT=9999 MAGICK_DISK_LIMIT=9999",
               "stereo a.pgm a.pgm -o", "raise memory");
  REQUIRE(Slotbench("stereo a.pgm a.pgm -o a.png").status == 0);
  CheckStopped("MAGICK_WIDTH_LIMIT=399", "features a.png -o", "or it is over 399x");
  cli::WriteFile(Temporary() / "b.ppm", "P3 1 1 255 0 0 0\n");
  CheckStopped(under(R"(<policy domain="coder" rights="none" pattern="PPM"/>)"),
               "match a.pgm b.ppm -o", "policy");
  std::filesystem::remove(Temporary() / "policy.xml");
}

TEST_CASE("a buffer that is too large fails its row") {
  const auto rows = Rows(
      "--target host --kernel hamming_match --variant tuned --set "
      "queries=1,train=1000000,bytes=4096",
      3);
  CHECK(Has(rows[0]["error"], "would take 3906 MB; a buffer must be under 2048"));
}

TEST_CASE("running out of memory says so" * doctest::skip(kSanitized)) {
  const std::string tight = "ulimit -v 400000 &&";
  CheckStopped(tight, "run --target host --kernel sad --size 16384x16384 --json", "out of memory");
  SaveBlank("a.pgm", 40, 30);
  CheckStopped(tight, "stereo a.pgm a.pgm --threads 1024 -o", "out of memory");
  const Result runner = Slotbench(
      "run --target host --kernel hamming_match --variant tuned --set train=1000000,bytes=256",
      tight);
  CHECK(runner.status == 3);
  CHECK(Has(runner.out, "FAILED: out of memory"));
}

}  // namespace
}  // namespace slotbench::testing
