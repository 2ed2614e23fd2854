#include <cstdlib>

#include "kernels/reference/matchers.h"
#include "kernels/reference/stereo_steps.h"

namespace slotbench::reference {
namespace {

// The sums of value(x, y) over a square of the radius around each pixel: columns, then rows.
template <class Value>
Grid<int> SquareSums(Pool& pool, int width, int height, int radius, const Value& value) {
  Grid<int> sums(pool, width, height);
  const auto columns = pool.Take<int>(static_cast<size_t>(width) + 2 * radius);
  for (int y = -2 * radius; y < height; ++y) {
    int sum = 0;
    for (int i = 0; i < width + 2 * radius; ++i) {
      columns[i] += value(i - radius, y + radius) - (y > 0 ? value(i - radius, y - radius - 1) : 0);
      sum += columns[i] - (i > 2 * radius ? columns[i - 2 * radius - 1] : 0);
      if (y >= 0 && i >= 2 * radius) sums.At(i - 2 * radius, y) = sum;
    }
  }
  return sums;
}

Grid<uint8_t> Prefiltered(Pool& pool, Image image, const StereoOptions& options) {
  const int cap = options.prefilter_cap;
  if (options.prefilter == Prefilter::kXSobel) {
    Grid<uint8_t> gradient = Gradient(pool, image, cap, false);
    if (image.height % 2 != 0) std::fill_n(&gradient.At(0, image.height - 1), image.width, cap);
    return gradient;
  }
  const auto pixel = [&](int x, int y) { return Near(image, x, y); };
  Grid<int> squares =
      SquareSums(pool, image.width, image.height, options.prefilter_size / 2, pixel);
  const int scale = options.prefilter_size * options.prefilter_size / 8;
  const int gain = (1024 + scale) / (2 * scale);
  Grid<uint8_t> filtered(pool, image.width, image.height);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const int cross =
          4 * pixel(x, y) + pixel(x - 1, y) + pixel(x + 1, y) + pixel(x, y - 1) + pixel(x, y + 1);
      const int response = (cross * scale - squares.At(x, y)) * gain >> 10;
      filtered.At(x, y) = static_cast<uint8_t>(std::clamp(response, -cap, cap) + cap);
    }
  }
  return filtered;
}

// The costs of every disparity at each pixel that has them, in reading order.
class WindowCosts {
 public:
  WindowCosts(Summation summation, Pool& pool, Grid<uint8_t> left, Grid<uint8_t> right,
              const StereoOptions& options)
      : brute_force_(summation == Summation::kBruteForce),
        left_(left),
        right_(right),
        radius_(options.block / 2),
        count_(options.disparities),
        largest_(options.min_disparity + count_ - 1),
        columns_(pool, count_, left.width + 2 * radius_),
        costs_(pool.Take<int>(count_)) {}

  std::span<const int> At(int x, int y, bool starts_row) {
    if (brute_force_) {
      std::ranges::fill(costs_, 0);
      for (int v = y - radius_; v <= y + radius_; ++v) {
        for (int u = x - radius_; u <= x + radius_; ++u) AddPixel(u, v, 1, costs_.data());
      }
    } else if (starts_row) {
      MoveColumnsTo(y);
      std::ranges::fill(costs_, 0);
      for (int u = x - radius_; u <= x + radius_; ++u) AddColumn(u, 1);
    } else {
      AddColumn(x + radius_, 1);
      AddColumn(x - radius_ - 1, -1);
    }
    return costs_;
  }

 private:
  // At an edge of the right image, the whole run of candidates stays put.
  void AddPixel(int x, int y, int sign, int* sums) const {
    const int pixel = left_.Near(x, y);
    const uint8_t* first = &right_.At(std::clamp(x - largest_, 0, left_.width - count_), y);
    const int count = count_;
    for (int d = 0; d < count; ++d) sums[d] += sign * std::abs(pixel - first[count - 1 - d]);
  }

  void MoveColumnsTo(int y) {
    for (; next_row_ <= y + radius_; ++next_row_) {
      const int leaving = next_row_ - 2 * radius_ - 1;
      for (int x = -radius_; x < left_.width + radius_; ++x) {
        AddPixel(x, next_row_, 1, &columns_.At(0, x + radius_));
        if (leaving >= 0) AddPixel(x, leaving, -1, &columns_.At(0, x + radius_));
      }
    }
  }

  void AddColumn(int x, int sign) {
    const int* column = &columns_.At(0, x + radius_);
    for (int& cost : costs_) cost += sign * *column++;
  }

  bool brute_force_;
  Grid<uint8_t> left_;
  Grid<uint8_t> right_;
  int radius_;
  int count_;
  int largest_;
  Grid<int> columns_;
  int next_row_ = 0;
  std::span<int> costs_;
};

bool IsInside(const Rectangle& region, int64_t x, int64_t y) {
  return x >= region.x && x - region.x < region.width && y >= region.y &&
         y - region.y < region.height;
}

}  // namespace

void StereoBm(Summation summation, Pool& pool, Image left, Image right,
              const StereoOptions& options, ImageView<int16_t> disparity) {
  const int width = left.width;
  const int radius = options.block / 2;
  const int largest = options.min_disparity + options.disparities - 1;
  const int first = std::max(largest, 0);
  const int end = std::min(width, width + options.min_disparity);
  const int16_t invalid = InvalidDisparity(options.min_disparity);
  for (int y = 0; y < left.height; ++y) std::fill_n(disparity.Row(y), width, invalid);
  if (first >= end || left.empty()) return;

  pool.Rewind();
  Grid<uint8_t> filtered_left = Prefiltered(pool, left, options);
  Grid<uint8_t> filtered_right = Prefiltered(pool, right, options);
  Grid<int> texture = SquareSums(pool, width, left.height, radius, [&](int x, int y) {
    return std::abs(filtered_left.Near(x, y) - options.prefilter_cap);
  });
  WindowCosts costs(summation, pool, filtered_left, filtered_right, options);
  const auto row = pool.Take<Winner>(width);
  const auto claims = pool.Take<Winner>(width);
  for (int y = radius; y < left.height - radius; ++y) {
    std::ranges::fill(row, Winner{invalid, 0});
    for (int x = first; x < end; ++x) {
      row[x] =
          PickWinner(costs.At(x, y, x == first), options.min_disparity, options.uniqueness_ratio);
      if (texture.At(x, y) < options.texture_threshold) row[x].disparity = invalid;
    }
    if (options.left_right_tolerance >= 0) {
      CheckLeftRight(row, claims, std::max(largest + 1, 0), options.left_right_tolerance, invalid);
    }
    for (int x = first + radius; x < width - radius; ++x) {
      if (!options.region || IsInside(*options.region, x, y)) disparity.At(x, y) = row[x].disparity;
    }
  }
  RemoveSpeckles(pool, disparity, options.speckle_size, options.speckle_range, invalid);
}

}  // namespace slotbench::reference
