#include "kernels/coding/statistics.h"

#include <bit>

#include "kernels/scratch_layout.h"

namespace slotbench::coding {
namespace {

constexpr int kFractionBits = 24;

// Squaring a number from 1 to 2 doubles its logarithm, which brings out the next digit.
int64_t FixedLog2(uint32_t n) {
  const int zeros = std::countl_zero(n);
  int64_t log = 31 - zeros;
  uint64_t mantissa = n << zeros;
  for (int i = 0; i < kFractionBits; ++i) {
    mantissa *= mantissa;
    const auto digit = static_cast<int>(mantissa >> 63);
    mantissa >>= 31 + digit;
    log = 2 * log + digit;
  }
  return log;
}

}  // namespace

BitSample::BitSample(DescriptorRows descriptors, int bits)
    : size_(descriptors.height),
      words_(DivideRoundingUp(size_, 64)),
      strings_(words_ * bits),
      ones_(bits),
      n_log_n_(size_ + 1) {
  for (int y = 0; y < size_; ++y) {
    const uint8_t* row = descriptors.Row(y);
    for (int bit = 0; bit < bits; ++bit) {
      const int value = row[bit / 8] >> (bit % 8) & 1;
      strings_[bit * words_ + y / 64] |= static_cast<uint64_t>(value) << (y % 64);
      ones_[bit] += value;
    }
  }
  for (int n = 1; n <= size_; ++n) n_log_n_[n] = n * FixedLog2(n);
}

JointCounts BitSample::Counts(int first, int second) const {
  const uint64_t* a = &strings_[first * words_];
  const uint64_t* b = &strings_[second * words_];
  int both = 0;
  for (size_t i = 0; i < words_; ++i) both += std::popcount(a[i] & b[i]);
  const int only_first = ones_[first] - both;
  const int only_second = ones_[second] - both;
  return {{{size_ - both - only_first - only_second, only_second}, {only_first, both}}};
}

BitSample::Information BitSample::Entropy(int bit) const {
  return Entropy(size_ - ones_[bit], ones_[bit]);
}

BitSample::Information BitSample::ConditionalEntropy(int bit, int given) const {
  if (given == kNoBit) return Entropy(bit);
  const auto [after_zero, after_one] = Counts(given, bit);
  return Entropy(after_zero[0], after_zero[1]) + Entropy(after_one[0], after_one[1]);
}

double BitSample::InBits(Information information) const {
  return static_cast<double>(information) / (1 << kFractionBits) / size_;
}

std::vector<int> CodingOrder(const BitSample& sample, int length) {
  return GreedyOrder(sample.bits(), length,
                     [&](int bit, int last) { return sample.ConditionalEntropy(bit, last); });
}

}  // namespace slotbench::coding
