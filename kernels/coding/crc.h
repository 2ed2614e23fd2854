// Cyclic redundancy checks of the usual reflected kind, eight bytes a step.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

namespace slotbench::coding {

template <typename T, T kPolynomial>
class Crc {
 public:
  // This check, continued over `bytes`.
  Crc Then(std::span<const uint8_t> bytes) const {
    static_assert(std::endian::native == std::endian::little);
    uint32_t rest = remainder_;
    const uint8_t* next = bytes.data();
    for (size_t steps = bytes.size() / 8; steps > 0; --steps, next += 8) {
      std::array<uint32_t, 2> words;
      std::memcpy(words.data(), next, 8);
      // The second word does not wait for the step before.
      rest = Fold(words[1], 3) ^ Fold(words[0] ^ rest, 7);
    }
    for (const uint8_t byte : bytes.last(bytes.size() % 8)) {
      rest = rest >> 8 ^ kTables[0][(rest ^ byte) & 0xFF];
    }
    Crc continued;
    continued.remainder_ = static_cast<T>(rest);
    return continued;
  }

  T value() const { return static_cast<T>(~remainder_); }

 private:
  // [n][byte] is the remainder of the byte followed by n zero bytes.
  static constexpr auto kTables = [] {
    std::array<std::array<T, 256>, 8> tables{};
    for (uint32_t byte = 0; byte < 256; ++byte) {
      uint32_t rest = byte;
      for (auto& table : tables) {
        for (int i = 0; i < 8; ++i) rest = rest >> 1 ^ (rest & 1) * kPolynomial;
        table[byte] = static_cast<T>(rest);
      }
    }
    return tables;
  }();

  static uint32_t Fold(uint32_t word, size_t zeros) {
    return (kTables[zeros][word & 0xFF] ^ kTables[zeros - 1][word >> 8 & 0xFF]) ^
           (kTables[zeros - 2][word >> 16 & 0xFF] ^ kTables[zeros - 3][word >> 24]);
  }

  T remainder_ = static_cast<T>(~T{0});
};

using Crc16 = Crc<uint16_t, 0x8408>;      // X.25's.
using Crc32 = Crc<uint32_t, 0x82F63B78>;  // Castagnoli's.

}  // namespace slotbench::coding
