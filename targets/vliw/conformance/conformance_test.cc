#include <doctest/doctest.h>
#include <hwy/targets.h>

#include "targets/vliw/conformance/results.h"

namespace slotbench::vliw {
namespace {

TEST_CASE("every operation gives what real Highway gives" *
          doctest::skip((hwy::SupportedTargets() & HWY_AVX2) == 0)) {
  const Results model = ResultsOfModel();
  const Results real = ResultsOfAvx2();
  CHECK(model.size() == real.size());
  CHECK(model.size() > 2000);
  for (const auto& [name, bytes] : real) CHECK_MESSAGE(model.at(name) == bytes, name);
}

}  // namespace
}  // namespace slotbench::vliw

// Gathers report their lanes only while a runner measures.
extern "C" {
bool slotbench_measuring = false;
void SlotbenchOnAccess(const void*, uint64_t, int, uint64_t*) {}
}
