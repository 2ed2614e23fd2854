// The cycle model on the built-in kernels, through the command.

#include <regex>

#include "harness/cli/files.h"
#include "harness/probes/command.h"

namespace slotbench::testing {
namespace {

// The first number after `label` in the output of `explain`.
double After(const std::string& text, const std::string& label) {
  std::smatch number;
  REQUIRE_MESSAGE(std::regex_search(text, number, std::regex(label + " +([0-9.]+)")), text);
  return std::stod(number[1]);
}

TEST_CASE("formula <= bound <= cycles on every row, machine and policy") {
  const std::string machines =
      "--machine ev6x --machine hvx --machine cortex-a8 --machine cortex-a7";
  for (const std::string policy : {"pipelined", "in-order"}) {
    int modelled = 0;
    for (const auto& row :
         Rows(machines + " --size 131x37 --set keypoints=70 --schedule " + policy, 2)) {
      if (row.contains("not_applicable")) continue;
      INFO(row.dump());
      if (row.contains("error")) {  // The status is 2 for these alone.
        CHECK(Has(row["error"], "machine hvx has no cost for 'gather"));
        CHECK(Has(row["kernel"], "brisk"));
        continue;
      }
      CHECK(row["cycles_source"] == "modelled");
      CHECK(row["formula"] <= row["bound"]);
      CHECK(row["bound"] <= row["cycles"]);
      ++modelled;
    }
    CHECK(modelled >= 4 * 19);
  }
}

TEST_CASE("tuned stereo takes at most 27 cycles a pixel on ev6x, and fits") {
  const auto row = Rows(
      "--kernel stereo_sad --variant tuned --target ev6x --size 1920x1080 --set disparities=128")
      [0];
  CHECK(row["cycles"] <= 27);
  CHECK(row["fits"] == true);
}

TEST_CASE("the small kernels keep to their formulas, and their loops schedule within 1.2 times") {
  for (const auto& [kernel, most] :
       {std::pair{"sad", 0.04}, {"halfsample", 0.04}, {"twothirdsample", 0.07}}) {
    const std::string text =
        Slotbench(std::string("explain --size 1920x1080 --loops 1 ") + kernel).out;
    INFO(text);
    CHECK(After(text, "\n  formula") <= most);
    CHECK(After(text, "interval") <= 1.2 * After(text, "resource bound"));
  }
}

TEST_CASE("the inner loop of the paper's kernel, line by line") {
  // ColumnCursor::Advance         mem  shuffle  alu  scalar
  //   Set(left[x])                        1             1
  //   ++advanced_                                       1
  //   LoadU(right)                 1
  //   AbsDiff                                    1
  //   even bytes - odd bytes                     3
  //   LoadU(column), Add, Store    2             1
  // CostStream::Next
  //   Behind, Sub                  1             1
  //   Accumulate, Read                           2
  //   Or(beyond)                                 1
  // PickTransposed
  //   Store(gathered)              1
  // An address for left, right, column, behind and gathered: 5
  const Result result = Slotbench("explain stereo_sad --variant paper --size 640x64 --loops 9");
  std::smatch loop;
  REQUIRE_MESSAGE(std::regex_search(result.out, loop,
                                    std::regex("81920 iterations in 2560 runs; ([^]*?)cycle")),
                  result.out);
  const std::string text = loop[1];
  INFO(text);
  CHECK(text.starts_with("22 instructions"));
  CHECK(After(text, "slot3") == 5 + 1);
  CHECK(After(text, "slot1\\+slot2\\+slot3") == (5 + 1 + 9) / 3.0);
  CHECK(After(text, "scalar") == 2 + 5);
}

TEST_CASE("explain shows the loop by its line, the limit, the bundles and the steps") {
  for (const auto& [target, limit, memory] :
       {std::tuple{"ev6x", "* slot", "DMA"}, {"armv7", "* neon_", "cache misses"}}) {
    const Result result = Slotbench(std::string("explain halfsample --target ") + target);
    INFO(result.out, result.err);
    CHECK(result.status == 0);
    for (const char* part : {"-inl.h:", "in FilterWideImage", "recurrence bound", limit,
                             "  cycle  ", "  latency", memory, "halved"}) {
      CHECK_MESSAGE(Has(result.out, part), part);
    }
  }
}

TEST_CASE("x86-avx2 shows its measured cycles beside a count that repeats") {
  if (!Has(Slotbench("list").out, "x86-avx2")) return;
  if (!std::regex_search(Slotbench("list").out, std::regex("x86-avx2 +AVX2"))) return;
  const std::string job = "--machine zen3 --machine golden-cove --variant tuned --size 200x30";
  const auto first = Rows(job);
  const auto second = Rows(job);
  REQUIRE(first.size() >= 12);
  for (size_t i = 0; i < first.size(); ++i) {
    CHECK(first[i]["cycles_source"] != "modelled");
    CHECK(first[i]["formula"] <= first[i]["bound"]);
    CHECK(first[i]["instructions"] == second[i]["instructions"]);
  }
}

TEST_CASE("a user's machine changes the figures, and its gaps are named") {
  const auto write = [](const std::string& text) {
    cli::WriteFile(Temporary() / "mine.toml", text);
  };
  const std::string job =
      "--kernel stereo_sad --variant tuned --size 200x40 --machine ev6x --machine mine.toml";
  write("extends = 'ev6x'\n[vectors]\nregisters = 12\nsource = 'assumed'\n");
  const auto rows = Rows(job);
  CHECK(rows[1]["machine"] == "mine");
  CHECK(rows[1]["formula"] == rows[0]["formula"]);
  CHECK(rows[1]["cycles"] > rows[0]["cycles"]);

  write("extends = 'ev6x'\n[vectors]\nbits = 1024\nsource = 'assumed'\n");
  const Result wide = Slotbench("run " + job);
  CHECK(wide.status == 2);
  CHECK(Has(wide.err, "-DSLOTBENCH_VECTOR_BITS=1024"));
  CHECK(Has(Rows(kProbes + "--kernel contrib_dot --variant tuned --machine hvx", 2)[0]["error"],
            "no cost for 'float."));
}

TEST_CASE("Highway's contrib/algo and contrib/dot run unchanged") {
  const std::string job = kProbes + "--kernel contrib_algo,contrib_dot --variant tuned";
  const Result checked = Slotbench("check" + job);
  CHECK_MESSAGE(checked.status == 0, checked.out);
  for (const auto& row : Rows(job + " --target ev6x")) CHECK(row["ops"]["alu"] > 0);
}

}  // namespace
}  // namespace slotbench::testing
