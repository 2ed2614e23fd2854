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
  ScratchLayout() = default;

  // Repeats, in the memory that it reserved, a layout that was made with Take.
  explicit ScratchLayout(std::byte* memory) : memory_(memory) {}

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

  // Add and In at once. Null while there is no memory.
  template <typename T>
  T* Take(int64_t count) {
    const Array<T> array = Add<T>(count);
    return memory_ != nullptr ? array.In(memory_) : nullptr;
  }

  std::byte* Reserve(Scratch& scratch, int copies = 1) const {
    if (bytes_ > std::numeric_limits<std::ptrdiff_t>::max() / copies) return nullptr;
    return scratch.Reserve(static_cast<std::size_t>(bytes_ * copies));
  }

  int64_t bytes() const { return bytes_; }

 private:
  std::byte* memory_ = nullptr;
  int64_t bytes_ = 0;
};

}  // namespace slotbench
