// Seeded numbers that are the same on every target, which <random>'s distributions are not.
#pragma once

#include <cstdint>

namespace slotbench {

// The finaliser of SplitMix64.
constexpr uint64_t Mix(uint64_t value) {
  value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9;
  value = (value ^ value >> 27) * 0x94D049BB133111EB;
  return value ^ value >> 31;
}

constexpr uint32_t HashPoint(uint64_t seed, int x, int y) {
  const uint64_t point = uint64_t{static_cast<uint32_t>(y)} << 32 | static_cast<uint32_t>(x);
  return static_cast<uint32_t>(Mix(point + seed * 0x9E3779B97F4A7C15) >> 32);
}

class Random {
 public:
  explicit constexpr Random(uint64_t seed) : state_(Mix(seed)) {}

  constexpr uint64_t Next() { return Mix(state_ += 0x9E3779B97F4A7C15); }

  // From `least` to `most`, both included.
  constexpr int Between(int least, int most) {
    const auto count = static_cast<uint64_t>(int64_t{most} - least + 1);
    return static_cast<int>(least + static_cast<int64_t>(Next() % count));
  }

  constexpr bool OneIn(int count) { return Between(1, count) == 1; }

 private:
  uint64_t state_;
};

}  // namespace slotbench
