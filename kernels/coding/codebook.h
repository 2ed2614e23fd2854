// The model as tables. Eight bits in the order of coding make a symbol, the first highest. It has
// two prefix codes: one for each value of the bit before it. So a step of the coder is one look-up,
// and it needs no multiplication, division or final state.
#pragma once

#include <slotbench/coding.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace slotbench::coding {

// Two codes and the rest of a byte fit in 32 bits.
inline constexpr int kLongestCode = 12;

// By 256 times the bit before, plus the symbol.
struct EncodingTable {
  std::array<uint8_t, 512> lengths;
  std::array<uint8_t, 512> codes;  // Long codes come first, so all their other bits are zero.
};

// Looked up by the next kLongestCode bits. The codes of over 9 bits come first and take at most
// 1024 of their values. After those a slot serves eight values, which keeps the tables in the
// cache.
struct DecodingTable {
  static constexpr size_t kSlots = 1024 + (4096 - 1024) / 8;

  static size_t SlotOf(size_t next_bits, size_t offset) {
    return std::min(next_bits, next_bits / 8 + offset);
  }

  uint32_t offset;
  // By kSlots times the bit before, plus the slot: 256 times the symbol, plus the code's length.
  std::array<uint16_t, 2 * kSlots> entries;
};

// The bits, of another row of bytes, that make up a byte.
using BitSources = std::array<uint16_t, 8>;

// An element for each byte of a descriptor. Spare bits stay in their places.
template <class Table>
struct Codebook {
  std::vector<BitSources> sources;
  std::vector<Table> tables;
};

// The model must be valid.
Codebook<EncodingTable> MakeEncodingBook(const CodingModel& model);
Codebook<DecodingTable> MakeDecodingBook(const Codebook<EncodingTable>& encoding);

}  // namespace slotbench::coding
