// What coding descriptors saves in bits, and what that is worth in energy.
#pragma once

#include <slotbench/brisk.h>
#include <slotbench/coding.h>

#include <span>
#include <vector>

#include "harness/cli/energy.h"
#include "harness/studies/study.h"

namespace slotbench::studies {

// The thesis's lengths of descriptor that are under `bits`, and then that.
std::vector<int> LengthsUpTo(const Options& options, int bits);

// The images' descriptors as one set. It has one at least, or there
// is a UsageError.
Features Pooled(std::span<const Features> images);

CodingModel TrainOn(const Features& features, int bits, int memory = kMaxCodingMemory);

// Bits for each descriptor, when an image's go as one stream with its count and check. Only the
// model's bytes of a longer descriptor are coded. Each stream is decoded again, and compared.
double StreamBits(const CodingModel& model, std::span<const Features> images);

// The same for a perfect coder with no overhead: the cross-entropy under the model.
double EntropyBits(const CodingModel& model, DescriptorRows descriptors);

struct CodingEnergy {
  double spent;  // In joules.
  double saved;

  double net() const { return saved - spent; }
};

constexpr CodingEnergy WeighCoding(double seconds, double watts, double bits_saved,
                                   double radio_microjoules) {
  return {cli::EstimateJoules(seconds, watts), bits_saved * radio_microjoules / 1e6};
}

// A column of the thesis's table 5.1. Its figures are for one descriptor.
struct ThesisCoding {
  int bits;
  double saved_percent;
  double milliseconds;
  double coding_millijoules;
  double radio_millijoules;
};

inline constexpr std::array<ThesisCoding, 6> kThesisCoding{{{16, 8, 0.0372, 0.08, 0.003},
                                                            {32, 9, 0.0670, 0.14, 0.008},
                                                            {64, 11, 0.1267, 0.27, 0.019},
                                                            {128, 15, 0.2461, 0.52, 0.053},
                                                            {256, 21, 0.4811, 1.01, 0.148},
                                                            {512, 29, 0.9477, 1.99, 0.411}}};

}  // namespace slotbench::studies
