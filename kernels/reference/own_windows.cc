// The matchers whose pixels have windows of their own, in the scalar form of Chumachenko's paper.

#include <array>
#include <cstdlib>
#include <limits>

#include "kernels/reference/matchers.h"
#include "kernels/reference/stereo_steps.h"

namespace slotbench::reference {
namespace {

int Longest(ImageView<const Arms> arms) {
  uint8_t longest = 0;
  for (int y = 0; y < arms.height; ++y) {
    for (const Arms& own : std::span(arms.Row(y), static_cast<size_t>(arms.width))) {
      longest = std::max({longest, own.left, own.right, own.up, own.down});
    }
  }
  return longest;
}

// One disparity's differences over the image and a margin, as they are or as prefix sums.
class Slice {
 public:
  Slice(Summation summation, Pool& pool, Image left, Image right, int margin, int disparities)
      : summation_(summation),
        margin_(margin),
        left_(Padded(pool, left, margin)),
        right_(Padded(pool, right, margin + disparities)),
        sums_(pool, left_.width + 1, left_.height + 1) {}

  void Fill(int d) const {
    const int width = left_.width;
    for (int y = 0; y < left_.height; ++y) {
      const uint8_t* left = &left_.At(0, y);
      const uint8_t* right = &right_.At(right_.width - width - d, y);
      const uint32_t* above = &sums_.At(1, summation_ == Summation::kIntegral ? y : 0);
      uint32_t* sums = &sums_.At(1, y + 1);
      if (summation_ == Summation::kBruteForce) {
        for (int x = 0; x < width; ++x) sums[x] = std::abs(left[x] - right[x]);
        continue;
      }
      uint32_t prefix = 0;
      for (int x = 0; x < width; ++x) {
        prefix += std::abs(left[x] - right[x]);
        sums[x] = above[x] + prefix;
      }
    }
  }

  // The costs of one row's windows.
  void Rectangles(int y, const Arms* windows, std::span<uint32_t> costs) const {
    const std::ptrdiff_t stride = sums_.width;
    const uint32_t* own = &sums_.At(margin_ + 1, y + margin_ + 1);
    const Summation summation = summation_;
    for (uint32_t& cost : costs) cost = Rectangle(summation, own++, stride, *windows++);
  }

 private:
  static uint32_t Rectangle(Summation summation, const uint32_t* own, std::ptrdiff_t stride,
                            Arms arms) {
    const auto span = [&](int v) {
      return own[v * stride + arms.right] - own[v * stride - arms.left - 1];
    };
    if (summation == Summation::kIntegral) return span(arms.down) - span(-arms.up - 1);
    uint32_t sum = 0;
    for (int v = -arms.up; v <= arms.down; ++v) {
      if (summation == Summation::kRowPrefixes) {
        sum += span(v);
      } else {
        for (int u = -arms.left; u <= arms.right; ++u) sum += own[v * stride + u];
      }
    }
    return sum;
  }

  // With `before` pixels on its left, and the margin on its other sides.
  Grid<uint8_t> Padded(Pool& pool, Image image, int before) const {
    const Grid<uint8_t> padded(pool, before + image.width + margin_, image.height + 2 * margin_);
    for (int y = 0; y < padded.height; ++y) {
      for (int x = 0; x < padded.width; ++x) {
        padded.At(x, y) = static_cast<uint8_t>(Near(image, x - before, y - margin_));
      }
    }
    return padded;
  }

  Summation summation_;
  int margin_;
  Grid<uint8_t> left_;
  Grid<uint8_t> right_;
  Grid<uint32_t> sums_;
};

// The costs of every disparity over each pixel's region. The winner needs them all, so here the
// slices are made side by side, and a region's height of rows is kept.
class RegionSums {
 public:
  RegionSums(Summation summation, Pool& pool, Image left, Image right,
             ImageView<const Arms> regions, const AdaptiveOptions& options)
      : summation_(summation),
        gradients_{Gradient(pool, left, kCap, false), Gradient(pool, right, kCap, false),
                   Gradient(pool, left, kCap, true), Gradient(pool, right, kCap, true)},
        regions_(regions),
        min_disparity_(options.min_disparity),
        count_(options.disparities),
        reach_(Longest(regions)),
        prefixes_(pool, count_, left.width + 2 * reach_ + 1),
        segments_(pool, count_ * left.width, std::min(2 * reach_ + 2, left.height + 1)),
        costs_(pool.Take<int>(count_)) {}

  // Rows are asked for in order.
  std::span<const int> At(int x, int y) {
    const int top = std::max(y - regions_.At(x, y).up, 0);
    const int bottom = std::min(y + regions_.At(x, y).down, regions_.height - 1);
    while (summation_ != Summation::kBruteForce && next_row_ <= bottom) AddRow(next_row_++);
    if (summation_ == Summation::kIntegral) {
      const uint16_t* above = Segments(x, top - 1);
      const uint16_t* below = Segments(x, bottom);
      for (int& cost : costs_) cost = static_cast<uint16_t>(*below++ - *above++);
      return costs_;
    }
    std::ranges::fill(costs_, 0);
    for (int v = top; v <= bottom; ++v) {
      if (summation_ == Summation::kRowPrefixes) {
        const uint16_t* segment = Segments(x, v);
        for (int& cost : costs_) cost += *segment++;
        continue;
      }
      for (int u = x - regions_.At(x, v).left; u <= x + regions_.At(x, v).right; ++u) {
        AddPixel(u, v, costs_.data(), costs_.data());
      }
    }
    return costs_;
  }

 private:
  static constexpr int kCap = 31;
  static constexpr int kTruncation = 10;

  void AddPixel(int x, int y, const int* before, int* after) {
    const int across = gradients_[0].Near(x, y);
    const int down = gradients_[2].Near(x, y);
    const uint8_t* right_across = &gradients_[1].At(0, y);
    const uint8_t* right_down = &gradients_[3].At(0, y);
    for (int d = 0, count = count_, first = x - min_disparity_, last = regions_.width - 1;
         d < count; ++d) {
      const int u = std::clamp(first - d, 0, last);
      after[d] = before[d] + std::min(std::abs(across - right_across[u]), kTruncation) +
                 std::min(std::abs(down - right_down[u]), kTruncation);
    }
  }

  // The sums of pixel (x, y)'s segment; for kIntegral, with those of all above it, modulo 65,536.
  uint16_t* Segments(int x, int y) { return &segments_.At(x * count_, (y + 1) % segments_.height); }

  void AddRow(int y) {
    const auto prefix = [&](int x) { return &prefixes_.At(0, x + reach_); };
    for (int x = -reach_; x < regions_.width + reach_; ++x)
      AddPixel(x, y, prefix(x), prefix(x + 1));
    const bool integral = summation_ == Summation::kIntegral;
    for (int x = 0; x < regions_.width; ++x) {
      const int* start = prefix(x - regions_.At(x, y).left);
      const int* end = prefix(x + regions_.At(x, y).right + 1);
      const uint16_t* above = Segments(x, y - 1);
      for (uint16_t& sum : std::span(Segments(x, y), costs_.size())) {
        sum = static_cast<uint16_t>(*end++ - *start++ + (integral ? *above++ : 0));
      }
    }
  }

  Summation summation_;
  std::array<Grid<uint8_t>, 4> gradients_;
  ImageView<const Arms> regions_;
  int min_disparity_;
  int count_;
  int reach_;
  Grid<int> prefixes_;
  Grid<uint16_t> segments_;
  int next_row_ = 0;
  std::span<int> costs_;
};

void FillGaps(std::span<int16_t> row, std::span<int> from_left, int16_t invalid) {
  constexpr int kNone = std::numeric_limits<int>::max();
  int nearest = kNone;
  for (size_t x = 0; x < row.size(); ++x) {
    from_left[x] = nearest = row[x] != invalid ? row[x] : nearest;
  }
  nearest = kNone;
  for (size_t x = row.size(); x-- > 0;) {
    if (row[x] != invalid) nearest = row[x];
    const int lesser = std::min(from_left[x], nearest);
    if (lesser != kNone) row[x] = static_cast<int16_t>(lesser);
  }
}

}  // namespace

void FindArms(Image image, const ArmOptions& options, ImageView<Arms> arms) {
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const auto arm = [&](int dx, int dy, int to_border) {
        const int longest = std::min(options.reach, to_border);
        int length = 0;
        while (length < longest && std::abs(image.At(x + dx * (length + 1), y + dy * (length + 1)) -
                                            image.At(x, y)) <= options.tolerance) {
          ++length;
        }
        return static_cast<uint8_t>(std::max(length, std::min(2, longest)));
      };
      arms.At(x, y) = {arm(-1, 0, x), arm(1, 0, image.width - 1 - x), arm(0, -1, y),
                       arm(0, 1, image.height - 1 - y)};
    }
  }
}

void IntegralSad(Summation summation, Pool& pool, Image left, Image right,
                 ImageView<const Arms> windows, int disparities, ImageView<uint16_t> disparity) {
  if (left.empty()) return;
  pool.Rewind();
  const Slice slice(summation, pool, left, right, Longest(windows), disparities);
  // The least key has the least cost and then the largest disparity, with no branch to mispredict.
  const Grid<uint64_t> keys(pool, left.width, left.height);
  std::ranges::fill(keys.values, std::numeric_limits<uint64_t>::max());
  const auto costs = pool.Take<uint32_t>(left.width);
  for (int d = 0; d < disparities; ++d) {
    slice.Fill(d);
    uint64_t* key = keys.values.data();
    for (int y = 0; y < left.height; ++y) {
      slice.Rectangles(y, windows.Row(y), costs);
      for (const uint64_t cost : costs) {
        *key = std::min(*key, cost << 16 | (0xFFFF - d));
        ++key;
      }
    }
  }
  for (int y = 0; y < left.height; ++y) {
    for (int x = 0; x < left.width; ++x) disparity.At(x, y) = static_cast<uint16_t>(~keys.At(x, y));
  }
}

void AdaptiveSad(Summation summation, Pool& pool, Image left, Image right,
                 ImageView<const Arms> regions, const AdaptiveOptions& options,
                 ImageView<int16_t> disparity) {
  const int16_t invalid = InvalidDisparity(options.min_disparity);
  pool.Rewind();
  RegionSums sums(summation, pool, left, right, regions, options);
  const auto row = pool.Take<Winner>(left.width);
  const auto claims = pool.Take<Winner>(left.width);
  for (int y = 0; y < left.height; ++y) {
    for (int x = 0; x < left.width; ++x) {
      row[x] = PickWinner(sums.At(x, y), options.min_disparity, options.uniqueness_ratio);
      const int match = 16 * x - row[x].disparity;
      if (match < 0 || match > 16 * (left.width - 1)) row[x].disparity = invalid;
    }
    if (options.left_right_tolerance >= 0) {
      CheckLeftRight(row, claims, 0, options.left_right_tolerance, invalid);
    }
    std::ranges::transform(row, disparity.Row(y), &Winner::disparity);
  }
  RemoveSpeckles(pool, disparity, options.speckle_size, options.speckle_range, invalid);
  const auto from_left = pool.Take<int>(left.width);
  for (int y = 0; options.fill && y < left.height; ++y) {
    FillGaps({disparity.Row(y), row.size()}, from_left, invalid);
  }
}

}  // namespace slotbench::reference
