#pragma once

#include <algorithm>

#include "kernels/workers.h"

namespace slotbench {

// Sums that grow down the image, kept for as long as an arm of `reach` can meet them. Edge y holds
// the sum of the rows above y, so rows a to b sum to edge b + 1 less edge a.
template <typename T>
class RowRing {
 public:
  // An edge has `lanes` values.
  RowRing(ScratchLayout& layout, int reach, int lanes)
      : reach_(reach),
        // An odd number of cache lines, so that the edges do not compete for the same sets.
        stride_((DivideRoundingUp(lanes, kLine) | 1) * kLine),
        sums_(layout.Take<T>(int64_t{size()} * stride_)),
        table_(layout.Take<const T*>(2 * size())),
        clamped_(layout.Take<const T*>(size())) {}

  // Sums will cover `rows`. The pointers of EdgesAround are `offset` values into each edge.
  void Start(Span rows, int offset) {
    rows_ = rows;
    offset_ = offset;
    std::fill_n(sums_, stride_, 0);
    for (int i = 0; i < 2 * size(); ++i) table_[i] = Edge(rows.first + i) + offset;
  }

  T* Edge(int y) const { return sums_ + std::ptrdiff_t{(y - rows_.first) % size()} * stride_; }

  // Element i is edge y + i, for i from -reach to reach + 1, or the nearest edge that there is.
  const T* const* EdgesAround(int y) const {
    const int top = y - reach_ - rows_.first;
    if (top >= 0 && y + reach_ < rows_.end) return table_ + top % size() + reach_;
    for (int i = 0; i < size(); ++i) {
      clamped_[i] = Edge(std::clamp(y - reach_ + i, rows_.first, rows_.end)) + offset_;
    }
    return clamped_ + reach_;
  }

 private:
  static constexpr int kLine = Scratch::kAlignment / sizeof(T);

  int size() const { return 2 * reach_ + 2; }

  int reach_;
  int stride_;
  T* sums_;
  const T** table_;  // The edges in turn, twice over.
  const T** clamped_;
  Span rows_{};
  int offset_ = 0;
};

}  // namespace slotbench
