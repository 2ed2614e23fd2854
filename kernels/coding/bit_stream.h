// Prefix codes to and from bytes, the highest bit first and a machine word at a time. Neither
// direction branches, and both touch a word beyond the last code.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "kernels/coding/codebook.h"

namespace slotbench::coding {

using Word = std::size_t;
inline constexpr uint32_t kWordBits = 8 * sizeof(Word);

// So many fit in a word after the used bits of a byte.
inline constexpr int kCodesPerWord = (kWordBits - 8) / kLongestCode;

inline Word SwapBytes(Word word) {
  static_assert(std::endian::native == std::endian::little);
  if constexpr (kWordBits == 64) return static_cast<Word>(__builtin_bswap64(word));
  return __builtin_bswap32(static_cast<uint32_t>(word));
}

class BitWriter {
 public:
  explicit BitWriter(uint8_t* to = nullptr) : next_(to) {}

  void Put(uint32_t code, uint32_t length) {
    bits_ = bits_ << length | code;
    count_ += length;
  }

  // Must follow 1 to kCodesPerWord calls of Put. Zeros fill the last byte.
  void Flush() {
    const Word word = SwapBytes(bits_ << (kWordBits - count_));
    std::memcpy(next_, &word, sizeof word);
    next_ += count_ / 8;
    count_ %= 8;
  }

  const uint8_t* end() const { return next_ + (count_ + 7) / 8; }

 private:
  uint8_t* next_;
  Word bits_ = 0;
  uint32_t count_ = 0;
};

// Holds the bits of kCodesPerWord codes, above a marker bit that shows how many have been taken.
class BitWindow {
 public:
  BitWindow() = default;
  BitWindow(const uint8_t* bytes, size_t position) {
    std::memcpy(&bits_, bytes + position / 8, sizeof bits_);
    bits_ = SwapBytes(bits_) << position % 8 | 1;
  }

  size_t Peek() const { return bits_ >> (kWordBits - kLongestCode); }
  void Skip(uint32_t length) { bits_ <<= length % kWordBits; }
  int skipped() const { return std::countr_zero(bits_); }

 private:
  Word bits_ = 0;
};

}  // namespace slotbench::coding
