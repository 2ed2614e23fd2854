#include "harness/studies/coding_gain.h"

#include <doctest/doctest.h>

namespace slotbench::studies {
namespace {

TEST_CASE("the thesis's own times and savings give its table 5.1") {
  for (const ThesisCoding& thesis : kThesisCoding) {
    INFO(thesis.bits, " bits");
    const CodingEnergy energy =
        WeighCoding(thesis.milliseconds / 1e3, 2.1, thesis.bits * thesis.saved_percent / 100,
                    Options().radio_microjoules);
    // It prints two decimals of the first. The second is up to 7% above its own bits times cost.
    CHECK(std::abs(1e3 * energy.spent - thesis.coding_millijoules) <= 0.005);
    CHECK(std::abs(1e3 * energy.saved - thesis.radio_millijoules) <=
          std::max(0.0005, 0.07 * thesis.radio_millijoules));
    CHECK(energy.net() < 0);
  }
}

TEST_CASE("the entropy bound is what the model's chances make the bits cost") {
  // A bit repeats the one before it three times in four: 0.415 bits for that, and 2 for a change.
  CodingModel model;
  for (uint16_t index = 0; index < 8; ++index) {
    CodedBit& bit = model.order.emplace_back();
    bit.index = index;
    for (int i = 0; i < kCodingContexts; ++i) bit.one_after[i] = i % 2 == 0 ? 1024 : 3072;
  }
  const std::array<uint8_t, 2> rows{0b0000'0000, 0b0011'1100};
  CHECK(EntropyBits(model, {rows.data(), 1, 2, 1}) == doctest::Approx((14 * 0.4150375 + 4) / 2));
}

}  // namespace
}  // namespace slotbench::studies
