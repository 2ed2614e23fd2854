// Entropies of the bits of a sample of descriptors, and the greedy order that they give.
#pragma once

#include <slotbench/match.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <vector>

namespace slotbench::coding {

// [a][b] is how many descriptors have a in one bit and b in another.
using JointCounts = std::array<std::array<int, 2>, 2>;

// A sample turned so that each bit is a string, with one place for each descriptor.
class BitSample {
 public:
  // In fixed point and summed over the sample, so that every target trains the same model.
  using Information = int64_t;

  // The first `bits` bits of at least one row.
  BitSample(DescriptorRows descriptors, int bits);

  int bits() const { return static_cast<int>(ones_.size()); }
  int size() const { return size_; }
  int Ones(int bit) const { return ones_[bit]; }
  JointCounts Counts(int first, int second) const;

  Information Entropy(int bit) const;
  // H(bit | given), or H(bit) if `given` is kNoBit.
  Information ConditionalEntropy(int bit, int given) const;
  Information MutualInformation(int first, int second) const {
    return Entropy(first) - ConditionalEntropy(first, second);
  }

  // Bits for each descriptor.
  double InBits(Information information) const;

 private:
  Information Entropy(int zeros, int ones) const {
    return n_log_n_[zeros + ones] - n_log_n_[zeros] - n_log_n_[ones];
  }

  int size_;
  size_t words_;
  std::vector<uint64_t> strings_;
  std::vector<int> ones_;
  std::vector<Information> n_log_n_;
};

inline constexpr int kNoBit = -1;

// Takes `length` of the bits 0 to `bits` - 1, each time the one of least cost(bit, the last taken
// or kNoBit), and of equal ones the lowest. Each step asks once about every bit that is left.
template <class Cost>
std::vector<int> GreedyOrder(int bits, int length, const Cost& cost) {
  std::vector<int> left(bits);
  std::iota(left.begin(), left.end(), 0);
  std::vector<decltype(cost(0, kNoBit))> costs;
  std::vector<int> order;
  for (int last = kNoBit; std::ssize(order) < length; order.push_back(last)) {
    costs.resize(left.size());
    std::ranges::transform(left, costs.begin(), [&](int bit) { return cost(bit, last); });
    const auto best = left.begin() + (std::ranges::min_element(costs) - costs.begin());
    last = *best;
    left.erase(best);
  }
  return order;
}

// The greedy order by conditional entropy.
std::vector<int> CodingOrder(const BitSample& sample, int length);

}  // namespace slotbench::coding
