#include "harness/studies/pair_choice.h"

#include <cmath>

#include "kernels/brisk/pattern.h"

namespace slotbench::studies {
namespace {

double VarianceOf(const coding::BitSample& sample, int bit) {
  const double mean = sample.Ones(bit) / static_cast<double>(sample.size());
  return mean * (1 - mean);
}

// Its size. A bit that never varies adds nothing to another, like a copy of it.
double CorrelationOf(const coding::BitSample& sample, int a, int b) {
  const double spread = std::sqrt(VarianceOf(sample, a) * VarianceOf(sample, b));
  if (spread == 0) return 1;
  const double size = sample.size();
  const double both = sample.Counts(a, b)[1][1] / size;
  return std::abs(both - sample.Ones(a) / size * sample.Ones(b) / size) / spread;
}

// Between each bit of a first patch, and the same bit of the second patch `offset` matches on.
std::vector<double> SharedInformation(const std::vector<MatchingPatches>& matches, int bits,
                                      size_t offset) {
  const int bytes = DescriptorBytes(bits);
  std::vector<uint8_t> joined;
  for (size_t i = 0; i < matches.size(); ++i) {
    for (const uint8_t* patch : {matches[i][0], matches[(i + offset) % matches.size()][1]}) {
      joined.insert(joined.end(), patch, patch + bytes);
    }
  }
  const coding::BitSample sample(
      {joined.data(), 2 * bytes, static_cast<int>(matches.size()), 2 * bytes}, 16 * bytes);
  std::vector<double> information(bits);
  for (int bit = 0; bit < bits; ++bit) {
    information[bit] = sample.InBits(sample.MutualInformation(bit, 8 * bytes + bit));
  }
  return information;
}

}  // namespace

std::vector<PointPair> EveryPair() {
  std::vector<PointPair> pairs;
  for (uint8_t first = 1; first < kPatternPoints; ++first) {
    for (uint8_t second = 0; second < first; ++second) pairs.push_back({first, second});
  }
  return pairs;
}

// BRISK gives each length's pairs in its own order, so the next is where two lengths first differ.
std::vector<PointPair> ShortestPairs(int length) {
  std::vector<PointPair> pairs;
  std::vector<PointPair> shorter;
  BriskOptions options;
  for (options.bits = kMinPairs; options.bits <= length; ++options.bits) {
    const std::vector<PointPair> longer = brisk::ChoosePairs(options);
    if (shorter.empty()) {
      pairs = longer;
    } else {
      pairs.push_back(*std::ranges::mismatch(shorter, longer).in2);
    }
    shorter = longer;
  }
  return pairs;
}

std::vector<int> ChooseUncorrelated(const coding::BitSample& sample, int length) {
  std::vector<double> worst(sample.bits());
  return coding::GreedyOrder(sample.bits(), length, [&](int bit, int last) {
    if (last != coding::kNoBit) worst[bit] = std::max(worst[bit], CorrelationOf(sample, bit, last));
    const double rises = std::max(0.0, std::ceil((worst[bit] - 0.2) / 0.05));
    return std::pair(rises, -VarianceOf(sample, bit));
  });
}

std::vector<double> MatchingScores(const std::vector<MatchingPatches>& matches, int bits) {
  std::vector<double> scores = SharedInformation(matches, bits, 0);
  const std::vector<double> by_chance = SharedInformation(matches, bits, matches.size() / 2);
  std::ranges::transform(scores, by_chance, scores.begin(), std::minus());
  return scores;
}

std::vector<int> ChooseByBlend(const coding::BitSample& sample, const std::vector<double>& scores,
                               double alpha, int length) {
  return coding::GreedyOrder(sample.bits(), length, [&](int bit, int last) {
    return (1 - alpha) * sample.InBits(sample.ConditionalEntropy(bit, last)) - alpha * scores[bit];
  });
}

}  // namespace slotbench::studies
