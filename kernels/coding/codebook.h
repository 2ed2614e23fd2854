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

// The low byte is the length of a code, where a shift finds it. The high byte is the code for the
// encoder, and the symbol for the decoder. Long codes come first, so all their other bits are zero.
using Entry = uint16_t;

// By 256 times the bit before, plus the symbol.
using EncodingTable = std::array<Entry, 512>;

// Where the decoder looks up the next kLongestCode bits. The at most 256 codes of over 9 bits lie
// below 1024; above that, a slot serves eight values.
constexpr uint32_t SlotOf(uint32_t next_bits) { return std::min(next_bits, next_bits / 8 + 896); }
inline constexpr uint32_t kSlots = SlotOf((1 << kLongestCode) - 1) + 1;

// By the bit before, and the slot.
using DecodingTable = std::array<std::array<Entry, kSlots>, 2>;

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
