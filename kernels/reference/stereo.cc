#include <algorithm>
#include <cstdlib>
#include <limits>

#include "kernels/reference/stereo_steps.h"

namespace slotbench::reference {
namespace {

int Difference(StereoRow row, int x, int d) {
  return row.left == nullptr ? 0 : std::abs(row.left[x] - row.right[std::max(x - d, 0)]);
}

int WindowCost(Image left, Image right, int x, int y, int d, int radius) {
  int cost = 0;
  for (int v = y - radius; v <= y + radius; ++v) {
    for (int u = x - radius; u <= x + radius; ++u) {
      cost += std::abs(Near(left, u, v) - Near(right, u - d, v));
    }
  }
  return cost;
}

}  // namespace

void UpdateColumnSums(StereoRow entering, StereoRow leaving, ImageView<uint16_t> columns) {
  for (int x = 0; x < columns.height; ++x) {
    for (int d = 0; d < columns.width; ++d) {
      const int change = Difference(entering, x, d) - Difference(leaving, x, d);
      columns.At(d, x) = static_cast<uint16_t>(columns.At(d, x) + change);
    }
  }
}

void StereoSad(Image left, Image right, const SadOptions& options, ImageView<uint16_t> disparity) {
  for (int y = 0; y < left.height; ++y) {
    for (int x = 0; x < left.width; ++x) {
      int least = std::numeric_limits<int>::max();
      for (int d = 0; d < options.disparities; ++d) {
        const int cost = WindowCost(left, right, x, y, d, options.block / 2);
        if (cost <= least) {
          least = cost;
          disparity.At(x, y) = static_cast<uint16_t>(d);
        }
      }
    }
  }
}

uint32_t RunningSumMatcher::Compute(Image left, Image right, ImageView<uint16_t> disparity) {
  const int radius = options_.block / 2;
  const auto disparities = static_cast<size_t>(options_.disparities);
  const auto padded_width =
      static_cast<size_t>(left.width) + static_cast<size_t>(options_.block) - 1;
  columns_.resize(padded_width * disparities);
  window_.resize(disparities);
  right_row_.resize(padded_width + disparities);
  std::ranges::fill(columns_, 0);

  // The window of the row above the image, whose upper rows all repeat row 0.
  AddRow(left, right, 0, radius + 2);
  for (int y = 1; y < radius; ++y) AddRow(left, right, y, 1);

  uint32_t largest = 0;
  for (int y = 0; y < left.height; ++y) {
    AddRow(left, right, y + radius, 1);
    AddRow(left, right, y - radius - 1, -1);
    largest = std::max(largest, MatchRow(left.width, disparity.Row(y)));
  }
  return largest;
}

void RunningSumMatcher::AddRow(Image left, Image right, int y, int weight) {
  const int radius = options_.block / 2;
  const int disparities = options_.disparities;
  const int last = left.width - 1 + radius;
  for (size_t i = 0; i < right_row_.size(); ++i) {
    right_row_[i] = static_cast<uint8_t>(Near(right, last - static_cast<int>(i), y));
  }
  int32_t* column = columns_.data();
  for (int x = -radius; x <= last; ++x, column += disparities) {
    const int pixel = Near(left, x, y);
    const uint8_t* candidates = right_row_.data() + (last - x);
    for (int d = 0; d < disparities; ++d) column[d] += weight * std::abs(pixel - candidates[d]);
  }
}

uint32_t RunningSumMatcher::MatchRow(int width, uint16_t* disparity) {
  const std::ptrdiff_t disparities = options_.disparities;
  int32_t* window = window_.data();
  const int32_t* entering = columns_.data();
  const int32_t* leaving = columns_.data();
  std::ranges::fill(window_, 0);
  for (int i = 1; i < options_.block; ++i, entering += disparities) {
    for (int d = 0; d < disparities; ++d) window[d] += entering[d];
  }
  int32_t largest = 0;
  for (int x = 0; x < width; ++x, entering += disparities, leaving += disparities) {
    int32_t least = std::numeric_limits<int32_t>::max();
    int winner = 0;
    for (int d = 0; d < disparities; ++d) {
      const int32_t cost = window[d] + entering[d];
      window[d] = cost - leaving[d];
      if (cost <= least) {
        least = cost;
        winner = d;
      }
    }
    disparity[x] = static_cast<uint16_t>(winner);
    largest = std::max(largest, least);
  }
  return static_cast<uint32_t>(largest);
}

}  // namespace slotbench::reference
