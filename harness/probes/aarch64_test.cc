#include "harness/probes/command.h"

namespace slotbench::testing {
namespace {

// The instructions of `tuned` over those of `peer`.
double ShareOf(const std::string& peer, const std::string& job) {
  const auto rows = Rows("--target aarch64 --variant tuned," + peer + ' ' + job);
  REQUIRE(rows.size() == 2);
  CHECK(rows[0]["isa"] == "NEON");
  CHECK(rows[1]["ops"]["alu"] > 0);  // A peer with no NEON would be no yardstick.
  return rows[0]["instructions"].get<double>() / rows[1]["instructions"].get<double>();
}

TEST_CASE("the built-in kernels are exact on aarch64") {
  const Result result = Slotbench("check --target aarch64 --variant tuned --cases 8");
  INFO(result.out, result.err);
  CHECK(result.status == 0);
}

TEST_CASE("the kernels keep to their share of the NEON peers' instructions") {
  CHECK(ShareOf("libyuv", "--kernel halfsample") <= 1);
  CHECK(ShareOf("libyuv", "--kernel twothirdsample") <= 0.2);
  CHECK(ShareOf("opencv", "--kernel stereo_bm --size 320x240 --set disparities=32,block=9") <= 0.4);
  CHECK(ShareOf("opencv", "--kernel brisk --size 320x240") <= 0.4);
  const std::string size = " --size 320x240";
  CHECK(ShareOf("opencv", "--kernel stereo_bm --set disparities=32,block=9" + size) <= 0.4);
  CHECK(ShareOf("opencv", "--kernel brisk_detect" + size) <= 0.4);
  CHECK(ShareOf("opencv", "--kernel brisk_describe" + size) <= 0.4);
}

TEST_CASE("cortex-a53 costs code of both widths") {
  const std::string job =
      "--machine cortex-a53 --kernel twothirdsample --variant tuned --size 99x9";
  CHECK(Rows(job)[0]["target"] == "aarch64");
  for (const auto& row : Rows(job + " --target armv7,aarch64")) {
    CHECK(row["machine"] == "cortex-a53");
    CHECK(row["ops"]["alu"] > 0);
    CHECK(row["formula"] <= row["bound"]);
    CHECK(row["bound"] <= row["cycles"]);
  }
}

}  // namespace
}  // namespace slotbench::testing
