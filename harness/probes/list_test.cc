// `list` uses what the build recorded, but never where that has stopped being true.

#include <regex>

#include "harness/probes/command.h"

namespace slotbench::testing {
namespace {

// Of a copy of the probes, whose records call `invert` by another name. `change` is a command.
std::string ListAfter(const std::string& change) {
  const Result result =
      Slotbench("list --suite copy", "rm -rf copy && cp -a '" SLOTBENCH_PROBES
                                     "' copy && sed -i s/invert/recorded/ copy/*.catalogue && " +
                                         change);
  INFO(result.err);
  REQUIRE(result.status == 0);
  return result.out;
}

bool Shows(const std::string& list, const std::string& line) {
  return std::regex_search(list, std::regex('\n' + line));
}

TEST_CASE("a suite that has moved is listed from its records, unless they are stale or damaged") {
  const std::string recorded = ListAfter("");
  CHECK(Shows(recorded, "recorded "));
  CHECK_FALSE(Shows(recorded, "invert "));
  const std::string asked = ListAfter("rm copy/*.catalogue &&");
  CHECK(Shows(asked, "invert "));
  CHECK(asked == Slotbench("list" + kProbes).out);
  CHECK(asked == ListAfter("touch -d tomorrow copy/*/runner &&"));
  CHECK(asked == ListAfter("truncate -s 200 copy/*.catalogue &&"));
}

TEST_CASE("a runner or an emulator that no longer starts makes its target unavailable") {
  CHECK(
      Shows(ListAfter("cp /bin/false copy/host/runner && touch -d 2000-01-01 copy/host/runner &&"),
            "host +yes +unavailable: exited with status 1"));
  if (Targets().size() == 1) return;
  CHECK(Shows(ListAfter("rm copy/armv7/runner &&"), "armv7 +yes +unavailable: "));
  CHECK(Shows(ListAfter("PATH=/nowhere"), "armv7 +yes +unavailable: cannot start qemu-arm"));
}

}  // namespace
}  // namespace slotbench::testing
