// The built-in kernels are exact on every target, and equal to the peers that claim the same job.

#include "harness/probes/command.h"

namespace slotbench::testing {
namespace {

TEST_CASE("check passes") {
  const Result result = Slotbench("check --cases 60");
  INFO(result.out, result.err);
  CHECK(result.status == 0);
  CHECK_FALSE(Has(result.out, "not applicable"));
}

TEST_CASE("each x86 level runs the code that it names, or says that it cannot") {
  for (const auto& [target, isa] :
       {std::pair{"x86-sse4", "SSE4"}, {"x86-avx2", "AVX2"}, {"x86-avx512", "AVX3"}}) {
    if (!Has(Slotbench("list").out, target)) continue;
    const Result result =
        Slotbench(std::string("check --cases 30 --variant tuned --target ") + target);
    INFO(result.out, result.err);
    if (Has(result.err, "is unavailable: this processor lacks")) {
      CHECK(result.status == 3);
      continue;
    }
    CHECK(result.status == 0);
    CHECK(Has(Rows(std::string("--kernel sad --variant tuned --target ") + target)[0]["isa"], isa));
  }
}

TEST_CASE("OpenCV and libyuv agree with the references, at a size with pixels left over") {
  const auto rows = Rows(
      "--target host --size 203x101 --kernel sad,halfsample,twothirdsample "
      "--variant opencv,libyuv");
  CHECK(std::ranges::count_if(rows, [](const auto& row) { return row.value("exact", false); }) ==
        4);
}

TEST_CASE("a row says where its figures come from") {
  for (const auto& row : Rows("--kernel stereo_sad --variant tuned --size 64x24 --set block=5")) {
    INFO(row.dump());
    CHECK(row["width"] == 64);
    CHECK(row["params"] == nlohmann::json{{"block", 5}, {"disparities", 64}});
    CHECK(row["unit"] == "pixel");
    if (row["target"] == "host") {
      CHECK((row["cycles_source"] == "measured" || row["cycles_source"] == "calibrated"));
    } else {
      CHECK_FALSE(row.contains("nanoseconds"));
      CHECK(row["formula"] <= row["bound"]);
      CHECK(row["machine_hash"].get<std::string>().size() == 16);
    }
  }
}

TEST_CASE("outside its domain the paper's variant is not applicable") {
  const auto row =
      Rows("--target host --kernel stereo_sad --variant paper --size 40x9 --set block=23")[0];
  CHECK(Has(row["not_applicable"], "a block up to 21"));
  CHECK_FALSE(row.contains("exact"));
}

TEST_CASE("Tsukuba is exact on every target" * doctest::skip(Data().empty())) {
  const std::string scene = Data() / "stereo/tsukuba";
  const auto rows = Rows("--kernel stereo_sad --variant paper,tuned --set disparities=16 --left '" +
                         scene + "/left.png' --right '" + scene + "/right.png'");
  CHECK(rows.size() == 2 * Targets().size());
  for (const auto& row : rows) {
    CHECK(row["exact"] == true);
    CHECK(row["width"] == 384);
  }
}

}  // namespace
}  // namespace slotbench::testing
