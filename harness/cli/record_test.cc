#include "harness/cli/record.h"

#include <doctest/doctest.h>

#include "harness/cli/results_table.h"

namespace slotbench::cli {
namespace {

// The row of a kernel of 1,000 pixels whose samples are these.
Record RowOf(const std::vector<TimingSample>& samples) {
  Measurement measurement;
  measurement.plan.jobs.emplace_back().kernel.variants = {{.name = "tuned"}};
  Outcome& outcome = measurement.results.emplace_back().outcomes["tuned"];
  outcome.verdict = Verdict::kExact;
  outcome.last_case.units = 1000;
  outcome.samples = samples;
  return MakeRecords(measurement, model::Policy::kPipelined).at(0);
}

TEST_CASE("with no counter, cycles are the fastest time by the measured clock") {
  const Record row = RowOf({{11e-6, 1e9, 2e9, {}}, {10e-6, 1e9, 2e9, {}}, {30e-6, 1e9, 2e9, {}}});
  CHECK_FALSE(row.timed->counted);
  CHECK(row.timed->cycles == doctest::Approx(10));
  CHECK(row.timed->spread == doctest::Approx(0.1));
  CHECK(ResultsTable({row}).ends_with("10.0  calibrated    1.00   10.0%  0.0100\n"));
}

TEST_CASE("a counter is used only if it gave every sample") {
  CHECK(RowOf({{11e-6, 1e9, 0, 7000}, {10e-6, 1e9, 0, 8000}}).timed->cycles == 7);
  CHECK_FALSE(RowOf({{11e-6, 1e9, 0, 7000}, {10e-6, 1e9, 0, {}}}).timed->counted);
}

TEST_CASE("a clock that moves is flagged, and a stray reading is not") {
  for (const auto clock : {&TimingSample::hertz, &TimingSample::reported_hertz}) {
    std::vector<TimingSample> samples(25, {1e-5, 1e9, 1e9, {}});
    samples[0].*clock = 600e6;
    CHECK_FALSE(RowOf(samples).timed->clock_moved);
    for (int i = 18; i < 25; ++i) samples[i].*clock = 600e6;
    CHECK(ResultsTable({RowOf(samples)}).ends_with("clock moved: 600 to 1000 MHz\n"));
  }
}

}  // namespace
}  // namespace slotbench::cli
