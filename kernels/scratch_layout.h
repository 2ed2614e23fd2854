#pragma once

#include <slotbench/scratch.h>

#include <cstddef>
#include <cstdint>
#include <limits>

namespace slotbench {

template <typename T>
constexpr T DivideRoundingUp(T value, T divisor) {
  return (value + divisor - 1) / divisor;
}

template <typename T>
constexpr T RoundUp(T value, T multiple) {
  return DivideRoundingUp(value, multiple) * multiple;
}

// Lays aligned arrays out in one Scratch: Add each, Reserve once, then take them with In.
class ScratchLayout {
 public:
  template <typename T>
  struct Array {
    std::size_t offset;
    T* In(std::byte* memory) const { return reinterpret_cast<T*>(memory + offset); }
  };

  template <typename T>
  Array<T> Add(int64_t count) {
    const Array<T> array{static_cast<std::size_t>(bytes_)};
    bytes_ += RoundUp<int64_t>(count * int64_t{sizeof(T)}, Scratch::kAlignment);
    return array;
  }

  std::byte* Reserve(Scratch& scratch) const {
    if (bytes_ > std::numeric_limits<std::ptrdiff_t>::max()) return nullptr;
    return scratch.Reserve(static_cast<std::size_t>(bytes_));
  }

 private:
  int64_t bytes_ = 0;
};

}  // namespace slotbench
