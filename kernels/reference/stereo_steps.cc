#include "kernels/reference/stereo_steps.h"

#include <cstdlib>
#include <limits>
#include <utility>

namespace slotbench::reference {

Grid<uint8_t> Gradient(Pool& pool, Image image, int cap, bool down) {
  const auto pixel = [&](int x, int y) {
    return Near(image, x, y < 0 ? 1 : y == image.height ? y - 2 : y);
  };
  Grid<uint8_t> gradient(pool, image.width, image.height);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const auto slope = [&](int i) {
        if (down) return pixel(x + i, y + 1) - pixel(x + i, y - 1);
        return x == 0 || x == image.width - 1 ? 0 : pixel(x + 1, y + i) - pixel(x - 1, y + i);
      };
      gradient.At(x, y) =
          static_cast<uint8_t>(std::clamp(slope(-1) + 2 * slope(0) + slope(1), -cap, cap) + cap);
    }
  }
  return gradient;
}

Winner PickWinner(std::span<const int> costs, int min_disparity, int uniqueness_ratio) {
  const int last = static_cast<int>(costs.size()) - 1;
  int best = 0;
  int least = costs[0];
  for (int d = 1; d <= last; ++d) {
    if (costs[d] > least) continue;
    best = d;
    least = costs[d];
  }
  const int64_t limit = least + int64_t{least} * uniqueness_ratio / 100;
  for (int d = 0; uniqueness_ratio > 0 && d <= last; ++d) {
    if (costs[d] <= limit && std::abs(d - best) > 1)
      return {InvalidDisparity(min_disparity), least};
  }
  int64_t fraction = 0;
  if (best > 0 && best < last) {
    const int before = costs[best - 1];
    const int after = costs[best + 1];
    fraction = int64_t{256} * (before - after) / (2 * (std::max(before, after) - least));
  }
  return {static_cast<int16_t>((256 * (min_disparity + best) + fraction + 15) >> 4), least};
}

void CheckLeftRight(std::span<Winner> row, std::span<Winner> claims, int first, int tolerance,
                    int16_t invalid) {
  const int width = static_cast<int>(row.size());
  const auto inside = [&](int x) { return x >= 0 && x < width; };
  std::ranges::fill(claims, Winner{invalid, std::numeric_limits<int>::max()});
  for (int x = first; x < width; ++x) {
    const int column = x - ((row[x].disparity + 8) >> 4);
    if (row[x].disparity == invalid || !inside(column)) continue;
    if (row[x].cost < claims[column].cost) claims[column] = row[x];
  }
  for (int x = first; x < width; ++x) {
    const int value = row[x].disparity;
    const auto objects = [&](int column) {
      return inside(column) && claims[column].disparity != invalid &&
             std::abs(claims[column].disparity - value) > int64_t{16} * tolerance;
    };
    if (objects(x - (value >> 4)) && objects(x - ((value + 15) >> 4))) row[x].disparity = invalid;
  }
}

void RemoveSpeckles(Pool& pool, ImageView<int16_t> disparity, int size, int range,
                    int16_t invalid) {
  if (size <= 0 || range < 0) return;
  Grid<uint8_t> seen(pool, disparity.width, disparity.height);
  const auto patch = pool.Take<std::pair<int, int>>(seen.values.size());
  size_t count = 0;
  const auto visit = [&](int x, int y, int from) {
    if (x < 0 || y < 0 || x >= disparity.width || y >= disparity.height) return;
    if (disparity.At(x, y) == invalid || std::abs(disparity.At(x, y) - from) > range) return;
    if (std::exchange(seen.At(x, y), 1) == 0) patch[count++] = {x, y};
  };
  for (int y = 0; y < disparity.height; ++y) {
    for (int x = 0; x < disparity.width; ++x) {
      count = 0;
      visit(x, y, disparity.At(x, y));
      for (size_t next = 0; next < count;) {
        const auto [u, v] = patch[next++];
        for (const int step : {-1, 1}) {
          visit(u + step, v, disparity.At(u, v));
          visit(u, v + step, disparity.At(u, v));
        }
      }
      if (std::cmp_greater(count, size)) continue;
      for (const auto& [u, v] : patch.first(count)) disparity.At(u, v) = invalid;
    }
  }
}

}  // namespace slotbench::reference
