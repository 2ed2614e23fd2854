#include <bit>
#include <cstring>

#include "kernels/reference/features.h"

namespace slotbench::reference {
namespace {

int Distance(const uint8_t* a, const uint8_t* b, int bytes) {
  int distance = 0;
  int i = 0;
  for (; i + 8 <= bytes; i += 8) {
    uint64_t from_a = 0;
    uint64_t from_b = 0;
    std::memcpy(&from_a, a + i, 8);
    std::memcpy(&from_b, b + i, 8);
    distance += std::popcount(from_a ^ from_b);
  }
  for (; i < bytes; ++i) distance += std::popcount(static_cast<uint8_t>(a[i] ^ b[i]));
  return distance;
}

}  // namespace

NearestTwo FindNearestTwo(const uint8_t* query, DescriptorRows train) {
  NearestTwo nearest;
  for (int i = 0; i < train.height; ++i) {
    const Neighbour next{i, Distance(query, train.Row(i), train.width)};
    if (i == 0 || next.distance < nearest.first.distance) {
      nearest = {next, nearest.first};
    } else if (i == 1 || next.distance < nearest.second.distance) {
      nearest.second = next;
    }
  }
  return nearest;
}

void FindMatches(DescriptorRows query, DescriptorRows train, const MatchOptions& options,
                 std::vector<Match>& matches) {
  matches.clear();
  for (int i = 0; i < query.height && train.height > 0; ++i) {
    const auto [first, second] = FindNearestTwo(query.Row(i), train);
    if (options.ratio > 0 && train.height > 1 &&
        static_cast<float>(first.distance) >= options.ratio * static_cast<float>(second.distance)) {
      continue;
    }
    if (options.cross_check && FindNearestTwo(train.Row(first.index), query).first.index != i) {
      continue;
    }
    matches.push_back({i, first.index, first.distance});
  }
}

}  // namespace slotbench::reference
