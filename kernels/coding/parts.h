// Descriptors to and from strings of codes. A long stream has several such parts, which take the
// descriptors in turn, so that the decoder can overlap their look-ups.
#pragma once

#include <slotbench/match.h>

#include <span>

#include "kernels/coding/bit_stream.h"
#include "kernels/coding/codebook.h"

namespace slotbench::coding {

inline constexpr int kManyParts = 4;  // A stream has one part, or these.

// The descriptors of a block are coded a symbol at a time, so that one table is in use at once.
inline constexpr int kBlock = 256;

// How far beyond its end a part may be read or written.
inline constexpr size_t kOverrun = kBlock * kLongestCode / 8 + sizeof(Word);

// The aligned working memory for descriptors of `bytes`.
constexpr int PlaneBytes(int bytes) { return 2 * bytes * kBlock; }

void EncodeParts(const Codebook<EncodingTable>& book, DescriptorRows descriptors, uint8_t* planes,
                 std::span<BitWriter> parts);

// Moves each position, in bits from `bytes`, over its part. Gives up if one passes `size` bytes.
bool DecodeParts(const Codebook<DecodingTable>& book, const uint8_t* bytes, size_t size,
                 std::span<size_t> positions, uint8_t* planes, ImageView<uint8_t> descriptors);

}  // namespace slotbench::coding
