// `slotbench study`, as users run it.

#include <fmt/core.h>

#include "harness/cli/files.h"
#include "harness/probes/command.h"
#include "harness/results/findings.h"
#include "harness/results/stored_file.h"
#include "harness/tools/feature_commands.h"

namespace slotbench::testing {
namespace {

// With no cross builds there is only the host, whose power nothing states.
const std::string kWhere = SLOTBENCH_CROSS != 0 ? "" : " --target host --power 2.1";

double Figure(const std::string& study, size_t table, size_t row, const std::string& column) {
  const results::StoredFile file(Temporary() / "studies" / (study + ".study.json"));
  const results::Table found = results::FindingsOf(file).value().tables.at(table);
  return results::CellNumber(found.rows.at(row).at(found.Column(column))).value();
}

TEST_CASE("every study runs on generated scenes, and is stored and drawn") {
  const Result result = Slotbench("study all --quick --radio 1" + kWhere);
  INFO(result.out, result.err);
  REQUIRE(result.status == 0);
  CHECK(Has(result.out, "\nMAP 1.000\n"));
  CHECK(Has(result.out, "At equal MAP, "));
  CHECK(Figure("energy", 0, 0, "radio mJ") ==
        doctest::Approx(Figure("energy", 0, 0, "bits per image") / 1000));
  CHECK(Figure("energy", 0, 0, "computing mJ") ==
        doctest::Approx(2.1 * Figure("energy", 0, 0, "ms")));
  // Ten keypoints of a 192x144 image take 18.75 bits each for their positions alone.
  CHECK(Figure("rate", 0, 0, "bits per image") > 187.5 + 10 * 8);
  CHECK(Figure("rate", 0, 0, "bits per image") < Figure("rate", 0, 1, "bits per image"));
  if (SLOTBENCH_CROSS != 0) CHECK(Figure("brisk", 0, 2, "speed-up") > 2);

  CHECK(Figure("coding", 1, 1, "radio saved uJ") ==
        doctest::Approx(512 * Figure("coding", 0, 1, "stream") / 100));
  CHECK(Figure("pairs", 0, 1, "accuracy %") > 80);
  // Each way has rows for 32 and 512 bits, and the fourth is the one that seeks few coded bits.
  CHECK(Figure("pairs", 0, 7, "coded bits") < Figure("pairs", 0, 1, "coded bits"));
  for (const char* way : {"shortest", "freak", "matching", "coding", "hybrid"}) {
    tools::BriskArguments arguments;
    arguments.pair_file = Temporary() / "studies" / fmt::format("{}.pairs", way);
    CHECK(tools::ReadBriskOptions(arguments, 0).pairs.size() == 512);
  }

  CHECK(cli::ReadFile(Temporary() / "studies/retrieval-map.csv", 1 << 20)
            .starts_with(
                "\"features\",\"bits\",\"keypoints an image\",\"MAP\"\r\n\"slotbench\",512,"));
  const std::string page = cli::ReadFile(Temporary() / "studies/studies.html", 1 << 24);
  for (const char* study : {"stereo", "brisk", "retrieval", "pairs", "coding", "rate", "energy"}) {
    CHECK(Has(page, fmt::format(">study {}</h2>", study)));
  }
}

TEST_CASE("a sweep tries layouts, contents and sizes") {
  const Result result = Slotbench("study sweep --quick --target host --kernel halfsample");
  INFO(result.out, result.err);
  CHECK(result.status == 0);
  for (const char* name : {"unaligned", "power-of-two stride", "cold", "flat", "noise", "16x16"}) {
    CHECK(Has(result.out, name));
  }
  CHECK(Has(result.out, "Of 7 cases"));
}

TEST_CASE("a study with no power or no images says so before it measures much") {
  const Result no_power = Slotbench("study energy --quick --target host");
  CHECK(no_power.status == 2);
  CHECK(Has(no_power.err, "give --power"));
  const Result no_images = Slotbench("study retrieval missing");
  CHECK(no_images.status == 2);
  CHECK(Has(no_images.err, "missing is not a folder"));
  create_directory(Temporary() / "no-scenes");
  CHECK(Has(Slotbench("study pairs no-scenes").err, "needs two scenes"));
  CHECK(Has(Slotbench("study coding --quick --threshold 255" + kWhere).err, "have no keypoints"));
}

TEST_CASE("a stored study of format 1 is drawn as text, and a damaged one is refused") {
  nlohmann::json file = nlohmann::json::parse(R"({
    "format": 1, "study": "<b>", "date": "", "context": ["<b>"], "conclusions": ["<b>"],
    "tables": [{"name": "t", "title": "<b>", "columns": ["<b>", "y"], "modelled": false, "shown": 9,
                "rows": [["<b>", 0.5], ["=1+1", null]],
                "plots": [{"x": "<b>", "y": ["y"], "y_title": "<b>", "by": [], "log_x": false,
                           "log_y": false}]}]})");
  cli::WriteFile(Temporary() / "old.json", file.dump());
  REQUIRE(Slotbench("report old.json -o old.html").status == 0);
  const std::string page = cli::ReadFile(Temporary() / "old.html", 1 << 24);
  CHECK(Has(page, "<canvas "));
  CHECK_FALSE(Has(page, "<b>"));

  file["tables"][0]["rows"][1].erase(1);
  cli::WriteFile(Temporary() / "old.json", file.dump());
  CHECK(Has(Slotbench("report old.json -o old.html").err, "old.json is damaged"));
}

TEST_CASE("our MAP is within 0.01 of OpenCV's" *
          doctest::skip(Data().empty() || SLOTBENCH_CROSS == 0)) {
  REQUIRE(Slotbench("study retrieval " + (Data() / "retrieval/zubud").string()).status == 0);
  CHECK(Figure("retrieval", 0, 0, "MAP") >= Figure("retrieval", 0, 1, "MAP") - 0.01);
  CHECK(Figure("retrieval", 0, 0, "MAP") > 0.7);
}

TEST_CASE("coding saves 29% of other images' bits, and more energy than it costs a Cortex-A8" *
          doctest::skip(Data().empty() || SLOTBENCH_CROSS == 0)) {
  REQUIRE(Slotbench("study coding " + (Data() / "retrieval/ukbench").string()).status == 0);
  CHECK(Figure("coding", 0, 5, "bits") == 512);
  CHECK(Figure("coding", 0, 5, "stream") >= 29);
  for (size_t row = 0; row < 6; ++row) {
    CHECK(Figure("coding", 0, row, "stream") < Figure("coding", 0, row, "entropy bound"));
    CHECK(Figure("coding", 1, row, "net uJ") > 0);
  }
}

}  // namespace
}  // namespace slotbench::testing
