// A wrong name, size, parameter or file gets one clear line and status 2.

#include <sys/resource.h>

#include "harness/cli/errors.h"
#include "harness/cli/files.h"
#include "harness/probes/command.h"

namespace slotbench::testing {
namespace {

void CheckRefused(const std::string& arguments, const std::string& message) {
  const Result result = Slotbench(arguments);
  INFO(arguments, "\n", result.err);
  CHECK(result.status == 2);
  CHECK(result.out.empty());
  CHECK(Has(result.err, message));
  CHECK(std::ranges::count(result.err, '\n') == 1);
}

void Write(const std::string& name, const std::string& content) {
  cli::WriteFile(Temporary() / name, content);
}

TEST_CASE("wrong names") {
  CheckRefused("", "name a command");
  CheckRefused("measure", "measure");
  CheckRefused("run --kernal sad", "--kernal");
  CheckRefused("run --kernel sobel", "unknown kernel 'sobel'; choose from sad, ");
  CheckRefused("run --kernel ''", "empty");
  CheckRefused("run --kernel sad --variant paper", "unknown variant 'paper'");
  CheckRefused("check --target arm", "unknown target 'arm'; choose from host, ");
  CheckRefused("check --variant copy", "nothing to check");
  CheckRefused("list --suite nowhere", "nowhere is not a built suite");
}

TEST_CASE("wrong sizes and parameters") {
  for (const std::string size :
       {"640", "0x4", "4x", "4x4x4", "16385x1", "99999999999x1", "4.5x4"}) {
    CheckRefused("run --size " + size, "write WIDTHxHEIGHT, each from 1 to 16384");
  }
  CheckRefused("run --set block", "write KEY=NUMBER");
  CheckRefused("run --set block=1e1", "write KEY=NUMBER");
  CheckRefused("run --set block=20", "takes 3 to 255 in steps of 2");
  CheckRefused("run --set disparities=1025", "takes 1 to 1024");
  CheckRefused("run --kernel sad --set block=5", "unknown parameter 'block'");
  CheckRefused("check --cases 0", "--cases");
  CheckRefused("check --seed -1", "--seed");
}

TEST_CASE("wrong files") {
  Write("a.pgm", "P5 2 2 255\nabcd");
  Write("b.pgm", "P5 3 2 255\nabcdef");
  Write("short.pgm", "P5 30 30 255\nabcd");
  Write("huge.pgm", "P5 20000 2 255\n" + std::string(40000, 'a'));
  Write("drawing.png", "<svg xmlns='http://www.w3.org/2000/svg' width='4' height='4'/>");
  Write("empty.png", "");
  CheckRefused("run --image missing.png", "cannot read missing.png: No such file");
  CheckRefused("run --image .", "Is a directory");
  CheckRefused("run --image short.pgm", "cannot decode short.pgm");
  CheckRefused("run --image huge.pgm", "huge.pgm is 20000x2; the limit is 16384");
  CheckRefused("run --image drawing.png", "drawing.png is not a PNG, JPEG");
  CheckRefused("run --image empty.png", "empty.png is not a PNG, JPEG");
  CheckRefused("run --left a.pgm --right b.pgm", "a.pgm is 2x2 but b.pgm is 3x2");
  CheckRefused("run --left a.pgm", "--right");
  CheckRefused("run --image a.pgm --size 4x4", "excludes");
  CheckRefused("run --image a.pgm --kernel stereo_sad", "stereo_sad needs two images");
  CheckRefused("run --json no/such/folder.json", "cannot write no/such/folder.json");
}

TEST_CASE("a refused run leaves an earlier result file alone") {
  Write("kept.json", "earlier");
  CheckRefused("run --json kept.json --kernel sobel", "unknown kernel");
  CHECK(cli::ReadFile(Temporary() / "kept.json", 100) == "earlier");
}

TEST_CASE("a write that runs out of room leaves the earlier file, and no draft") {
  create_directory(Temporary() / "full");
  Write("full/kept.json", "earlier");
  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit small{100, before.rlim_max};
  setrlimit(RLIMIT_FSIZE, &small);
  CHECK_THROWS_AS(Write("full/kept.json", std::string(999, 'a')), cli::UsageError);
  setrlimit(RLIMIT_FSIZE, &before);
  CHECK(cli::ReadFile(Temporary() / "full/kept.json", 100) == "earlier");
  CHECK(std::distance(std::filesystem::directory_iterator(Temporary() / "full"), {}) == 1);
}

TEST_CASE("a private file stays private when it is replaced") {
  using std::filesystem::perms;
  Write("private.json", "earlier");
  permissions(Temporary() / "private.json", perms::owner_read | perms::owner_write);
  Write("private.json", "later");
  CHECK(status(Temporary() / "private.json").permissions() ==
        (perms::owner_read | perms::owner_write));
}

TEST_CASE("results go after the table when the standard output is named, and is a file") {
  const Result result =
      Slotbench("run --target host --kernel sad --variant tuned --size 8x8 --json /dev/stdout");
  CHECK(result.out.starts_with("sad 8x8"));
  CHECK(Has(result.out, "\"format\": 1"));
}

TEST_CASE("one image runs the kernels that need no second") {
  Write("one[0]:%d.txt", "P2 3 2 255 1 2 3 4 5 6\n");
  const auto rows = Rows("--target host --variant tuned --image 'one[0]:%d.txt'");
  REQUIRE(rows.size() == 9);
  CHECK(rows[0]["kernel"] == "halfsample");
  CHECK(rows[0]["width"] == 3);
}

}  // namespace
}  // namespace slotbench::testing
