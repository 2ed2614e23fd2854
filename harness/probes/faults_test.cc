// A wrong, crashing or hanging kernel is caught on every target.

#include <regex>

#include "harness/probes/command.h"

namespace slotbench::testing {
namespace {

std::string Invert(const std::string& target, const std::string& variants) {
  return kProbes + "--kernel invert --target " + target + " --variant " + variants + " ";
}

TEST_CASE("run gives a wrong variant no figures, and the others theirs") {
  for (const std::string& target : Targets()) {
    const auto rows = Rows(Invert(target,
                                  "last-pixel,writes-beyond,writes-input,second-call,"
                                  "skips-a-row,good") +
                               "--size 9x4",
                           1);
    REQUIRE(rows.size() == 6);
    for (const auto& row : rows) {
      INFO(row.dump());
      const bool good = row["variant"] == "good";
      CHECK(row["exact"] == good);
      CHECK((row.contains("cycles") || row.contains("bound")) == good);
    }
    CHECK(Has(rows[0]["error"], "out(8, 3) is "));
    CHECK(rows[1]["error"] == "memory beside out was overwritten");
    CHECK(rows[2]["error"] == "the input image was overwritten");
  }
}

TEST_CASE("a crash and a hang are reported, and the other rows go on") {
  for (const std::string& target : Targets()) {
    const auto rows = Rows(Invert(target, "aborts,hangs,good") + "--size 9x4 --timeout 2", 3);
    REQUIRE(rows.size() == 3);
    CHECK(Has(rows[0]["error"], "crashed (Aborted)"));
    CHECK(Has(rows[1]["error"], "hung"));
    CHECK(rows[2]["exact"] == true);
  }
}

TEST_CASE("a crash in the reference is not blamed on a variant") {
  const auto rows = Rows(kProbes + "--kernel broken_reference --variant tuned --target host", 3);
  CHECK(Has(rows[0]["error"], "in the reference"));
}

TEST_CASE("what a kernel prints does no harm") {
  CHECK(Rows(Invert("host", "chatters") + "--size 99x40")[0]["exact"] == true);
}

TEST_CASE("check finds faults that need a special case, and its seed replays them") {
  for (const std::string& target : Targets()) {
    for (const std::string variant :
         {"white-only", "unaligned-only", "ignores-stride", "reads-after", "reads-before"}) {
      const Result found = Slotbench("check" + Invert(target, variant + ",good"));
      INFO(found.out, found.err);
      CHECK(found.status != 0);
      CHECK(Has(found.out, "exact in 100 cases"));
      std::smatch failure;
      REQUIRE(std::regex_search(
          found.out, failure,
          std::regex("((?:WRONG|FAILED) at \\d+x\\d+:).*\n *replay: slotbench (.*)")));
      const Result replayed = Slotbench(failure[2]);
      CHECK(replayed.status == found.status);
      CHECK(Has(replayed.out, failure[1]));
    }
  }
}

TEST_CASE("inputs keep the promises of their halo, alignment and range") {
  CHECK(Slotbench("check --kernel promises" + kProbes).status == 0);
  CHECK(Slotbench("run --kernel promises --size 33x5" + kProbes).status == 0);
}

TEST_CASE("floats pass within their tolerance, and no further") {
  const auto rows = Rows(kProbes + "--kernel floats", 1);
  CHECK(rows.size() == 9 * Targets().size());
  for (const auto& row : rows) {
    INFO(row.dump());
    CHECK(row["exact"] == !Has(row["variant"], "far-"));
    CHECK(row["tolerance"] == "out within 1e-09 or 2 ULPs");
  }
}

}  // namespace
}  // namespace slotbench::testing
