#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace slotbench::reference {

// Hands out zeroed arrays, and after Rewind the same ones again, so that a measured run of a
// reference allocates nothing.
class Pool {
 public:
  void Rewind() { next_ = 0; }

  template <typename T>
  std::span<T> Take(size_t count) {
    if (next_ == blocks_.size()) blocks_.emplace_back();
    std::vector<std::byte>& block = blocks_[next_++];
    block.assign(count * sizeof(T), std::byte{});
    return {reinterpret_cast<T*>(block.data()), count};
  }

 private:
  std::vector<std::vector<std::byte>> blocks_;
  size_t next_ = 0;
};

template <typename T>
struct Grid {
  Grid(Pool& pool, int columns, int rows)
      : width(columns), height(rows), values(pool.Take<T>(static_cast<size_t>(columns) * rows)) {}

  T& At(int x, int y) const { return values[static_cast<size_t>(y) * width + x]; }

  // The edges repeat outward.
  T Near(int x, int y) const {
    return At(std::clamp(x, 0, width - 1), std::clamp(y, 0, height - 1));
  }

  int width;
  int height;
  std::span<T> values;
};

}  // namespace slotbench::reference
