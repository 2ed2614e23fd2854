// What a bit's chance depends on.
#pragma once

#include <slotbench/coding.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

namespace slotbench::coding {

// `history` has the bits coded so far, the latest lowest. Of those before its own symbol, a bit
// sees only the last; any more would double the tables.
constexpr size_t ContextOf(size_t history, size_t place, size_t memory = kMaxCodingMemory) {
  return history & ((size_t{1} << std::min(place % 8 + 1, memory)) - 1);
}

// How often a bit was 0 and 1 in each context.
using ContextCounts = std::array<std::array<int, 2>, kCodingContexts>;

// An element for each place in the model's order. Its chances are not read.
inline std::vector<ContextCounts> CountContexts(const CodingModel& model, DescriptorRows rows,
                                                size_t memory = kMaxCodingMemory) {
  std::vector<ContextCounts> counts(model.order.size());
  for (int y = 0; y < rows.height; ++y) {
    size_t history = 0;
    for (size_t place = 0; place < counts.size(); ++place) {
      const int index = model.order[place].index;
      const int bit = rows.At(index / 8, y) >> (index % 8) & 1;
      ++counts[place][ContextOf(history, place, memory)][bit];
      history = 2 * history + bit;
    }
  }
  return counts;
}

}  // namespace slotbench::coding
