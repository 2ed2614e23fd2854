// A large image is described a slab of rows at a time, so that its integral is read while it is
// still in the caches. Keypoints are put in order of slab for that, and put back afterwards.
#pragma once

#include <slotbench/brisk.h>

#include <algorithm>
#include <numeric>
#include <span>

#include "kernels/scratch_layout.h"

namespace slotbench::brisk {

class Slabs {
 public:
  // A slab's rows are a multiple of `step`.
  Slabs(int width, int height, int threads, int step, size_t keypoints, int descriptor_bytes,
        ScratchLayout& layout)
      : rows_(RoundUp(kPixels / std::max(width, 1) * std::clamp(threads, 1, 64), step)),
        count_(height <= 2 * rows_ ? 1 : DivideRoundingUp(height, rows_)),
        height_(height),
        end_array_(layout.Add<uint32_t>(count_ + 1)),
        place_array_(layout.Add<uint32_t>(count_ > 1 ? static_cast<int64_t>(keypoints) : 0)),
        spare_array_(layout.Add<uint8_t>(count_ > 1
                                             ? static_cast<int64_t>(keypoints) *
                                                   std::max<int>(sizeof(Keypoint), descriptor_bytes)
                                             : 0)) {}

  // last_row(i) is the lowest row that keypoint i reads. Each of `arrays` has an element for each
  // keypoint.
  template <class LastRow, typename... T>
  void Sort(std::byte* memory, size_t keypoints, const LastRow& last_row, T*... arrays) {
    ends_ = {end_array_.In(memory), static_cast<size_t>(count_ + 1)};
    std::ranges::fill(ends_, 0);
    if (count_ == 1) {
      ends_[0] = static_cast<uint32_t>(keypoints);
      return;
    }
    places_ = {place_array_.In(memory), keypoints};
    spare_ = spare_array_.In(memory);
    for (size_t i = 0; i < keypoints; ++i) ++ends_[(places_[i] = last_row(i) / rows_) + 1];
    std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
    for (uint32_t& place : places_) place = ends_[place]++;
    (Move<true>(arrays, sizeof(T)), ...);
  }

  // Undoes Sort for an array with `bytes` for each keypoint.
  void Restore(void* array, size_t bytes) const { Move<false>(array, bytes); }

  int count() const { return count_; }
  int EndRow(int slab) const { return slab + 1 == count_ ? height_ : (slab + 1) * rows_; }
  size_t FirstKeypoint(int slab) const { return slab == 0 ? 0 : ends_[slab - 1]; }

 private:
  static constexpr int kPixels = 1 << 19;  // For each thread; their integral takes 2 MB.

  template <bool kToPlaces>
  void Move(void* array, size_t bytes) const {
    auto* elements = static_cast<uint8_t*>(array);
    std::copy_n(elements, places_.size() * bytes, spare_);
    for (size_t i = 0; i < places_.size(); ++i) {
      std::copy_n(spare_ + (kToPlaces ? i : places_[i]) * bytes, bytes,
                  elements + (kToPlaces ? places_[i] : i) * bytes);
    }
  }

  int rows_;
  int count_;
  int height_;
  ScratchLayout::Array<uint32_t> end_array_;
  ScratchLayout::Array<uint32_t> place_array_;
  ScratchLayout::Array<uint8_t> spare_array_;
  std::span<uint32_t> ends_;    // Of each slab's keypoints.
  std::span<uint32_t> places_;  // Of each keypoint once sorted; empty if there is one slab.
  uint8_t* spare_ = nullptr;
};

}  // namespace slotbench::brisk
