// The exports, the Markdown and the report.

#include <fmt/core.h>
#include <unistd.h>

#include <regex>

#include "harness/cli/files.h"
#include "harness/cli/process.h"
#include "harness/probes/command.h"

namespace slotbench::testing {
namespace {

const std::string kFixture = " '" SLOTBENCH_FIXTURES "/format-1.json' ";

// The fixture with kernels named like code, and a later run in which all is slower.
void SaveHostileRuns() {
  auto file = nlohmann::json::parse(cli::ReadFile(SLOTBENCH_FIXTURES "/format-1.json", 1 << 20));
  for (auto& row : file["results"]) {
    row["kernel"] = row["kernel"] == "halfsample" ? "=1+1" : "<script>console.log(1)</script>|\"";
    if (!row.contains("bound")) continue;
    row["slots"] = {{"</canvas>", 1}};
    row["loops"] = {"</pre><script>console.log(2)</script>"};
  }
  cli::WriteFile(Temporary() / "first.json", file.dump());
  for (auto& row : file["results"]) {
    if (row.contains("bound")) row["cycles"] = 2 * row["cycles"].get<double>();
  }
  cli::WriteFile(Temporary() / "second.json", file.dump());
}

std::ptrdiff_t Count(const std::string& text, const std::string& pattern) {
  const std::regex wanted(pattern);
  return std::distance(std::sregex_iterator(text.begin(), text.end(), wanted), {});
}

TEST_CASE("modelled cycles are exported as time at the machine's clock, and say so") {
  const auto exported =
      nlohmann::json::parse(Slotbench("export --format google-benchmark" + kFixture).out);
  REQUIRE(exported["benchmarks"].size() == 8);
  const auto& modelled = exported["benchmarks"][6];
  CHECK(modelled["name"] == "halfsample/tuned/armv7/cortex-a8/96x32");
  CHECK(modelled["label"] == "modelled cycles at 500 MHz");
  CHECK(modelled["real_time"] ==
        doctest::Approx(2 * 96 * 32 * modelled["cycles_per_pixel"].get<double>()));
  CHECK(modelled["time_unit"] == "ns");

  const auto action =
      nlohmann::json::parse(Slotbench("export --format github-action-benchmark" + kFixture).out);
  CHECK(action[6]["unit"] == "modelled cycles/pixel");
  CHECK(action[6]["value"] == modelled["cycles_per_pixel"]);
}

TEST_CASE("names stay text in CSV and Markdown") {
  SaveHostileRuns();
  const std::string csv = Slotbench("export first.json --format csv").out;
  CHECK(Count(csv, R"(\r\n"'=1\+1",)") == 4);
  CHECK(Count(csv, R"(\r\n"<script>[^"]*""",)") == 7);
  CHECK(Count(csv, R"((("[^"]*")*[^,"\r\n]*,){23}[^\r]*\r\n)") == 12);

  const Result markdown = Slotbench("compare first.json second.json --format markdown");
  CHECK(markdown.status == 1);
  CHECK(
      Has(markdown.out, "| REGRESSED | &#60;script&#62;console.log(1)&#60;/script&#62;&#124;\" |"));
  CHECK_FALSE(Has(markdown.out, "<"));
}

TEST_CASE("a browser draws every chart of the report, and runs nothing else" *
          doctest::skip(!std::filesystem::exists(SLOTBENCH_BROWSER))) {
  SaveHostileRuns();
  REQUIRE(Slotbench("report first.json second.json -o report.html").status == 0);
  const std::string command = fmt::format(
      "cd {} && {} {} --disable-gpu --disable-quic --no-first-run --disable-background-networking "
      "--disable-component-update --disable-sync --user-data-dir=profile --enable-logging=stderr "
      "--dump-dom \"file://$PWD/report.html\" >page.html 2>browser.log",
      cli::ShellWord(Temporary()), cli::ShellWord(SLOTBENCH_BROWSER),
      geteuid() == 0 ? "--no-sandbox" : "");  // Chromium will not start as root with it.
  REQUIRE(std::system(command.c_str()) == 0);
  const std::string page = cli::ReadFile(Temporary() / "page.html", 1 << 24);
  const std::string log = cli::ReadFile(Temporary() / "browser.log", 1 << 24);
  CHECK_MESSAGE(!Has(log, "CONSOLE"), log);
  // The peers; and for each of two kernels, three targets, their histories and two of slot use.
  CHECK(Count(page, "<canvas ") == 17);
  CHECK(Count(page, R"(id="chart-\d+")") == 17);
  CHECK(Count(page, "<script>") == 2);
  CHECK(Has(page, ">&lt;script&gt;console.log(1)&lt;/script&gt;|\"</h2>"));
}

}  // namespace
}  // namespace slotbench::testing
