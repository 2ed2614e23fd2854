#pragma once

#include <algorithm>
#include <cstdint>

namespace slotbench {

// Gives each gap the lesser disparity of its two ends. Most gaps are background that the right
// camera cannot see.
inline void FillGaps(int16_t* row, int width, int16_t invalid) {
  int16_t* const end = row + width;
  for (int16_t* gap = std::find(row, end, invalid); gap != end;) {
    int16_t* after = std::find_if(gap, end, [&](int16_t value) { return value != invalid; });
    if (gap == row && after == end) return;
    std::fill(gap, after, gap == row ? *after : after == end ? gap[-1] : std::min(gap[-1], *after));
    gap = std::find(after, end, invalid);
  }
}

}  // namespace slotbench
