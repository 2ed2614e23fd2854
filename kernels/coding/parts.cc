// A block is turned into planes, each with one byte of every descriptor. With descriptors in the
// lanes, a bit moves to its place in the order of coding by a load, a test and an average. The
// codes are then looked up one by one: lanes with a stream each would cost bytes that a short
// stream lacks.

#include "kernels/coding/parts.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/coding/parts.cc"
#include <hwy/foreach_target.h>

#include "kernels/simd/transpose-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::coding::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
namespace simd = slotbench::HWY_NAMESPACE;
using simd::D8;
using simd::kLanes;
using simd::V8;

constexpr int kTile = 16;

HWY_INLINE void TurnTile(ImageView<const uint8_t> from, ImageView<uint8_t> to, int x, int y) {
  using D = hn::FixedTag<uint8_t, kTile>;
  simd::Square<D> tile;
  const uint8_t* in = &from.At(x, y);
  HWY_UNROLL(16)
  for (int i = 0; i < kTile; ++i) tile[i] = hn::LoadU(D(), in + std::ptrdiff_t{i} * from.stride);
  simd::Transpose(D(), tile);
  uint8_t* out = &to.At(y, x);
  HWY_UNROLL(16)
  for (int i = 0; i < kTile; ++i) hn::StoreU(tile[i], D(), out + std::ptrdiff_t{i} * to.stride);
}

// Rows become columns. The last tile each way overlaps the one before.
HWY_NOINLINE void Turn(ImageView<const uint8_t> from, ImageView<uint8_t> to) {
  if (from.width >= kTile && from.height >= kTile) {
    for (int y = 0; y < from.height; y += kTile) {
      for (int x = 0; x < from.width; x += kTile) {
        TurnTile(from, to, std::min(x, from.width - kTile), std::min(y, from.height - kTile));
      }
    }
    return;
  }
  const auto copy = [](const uint8_t* HWY_RESTRICT in, std::ptrdiff_t in_step,
                       uint8_t* HWY_RESTRICT out, std::ptrdiff_t out_step, int count) {
    HWY_UNROLL(4)
    for (int i = 0; i < count; ++i) out[i * out_step] = in[i * in_step];
  };
  if (from.width < from.height) {
    for (int x = 0; x < from.width; ++x) copy(from.data + x, from.stride, to.Row(x), 1, to.width);
  } else {
    for (int y = 0; y < from.height; ++y) copy(from.Row(y), 1, to.data + y, to.stride, from.width);
  }
}

// Calls use(x, the bytes that `sources` make) for each vector of the first `count` descriptors.
template <class Use>
HWY_INLINE void GatherBits(const uint8_t* planes, const BitSources& sources, int count,
                           const Use& use) {
  const D8 d;
  std::array<const uint8_t*, 8> rows;
  std::array<V8, 8> masks;
  HWY_UNROLL(8)
  for (int i = 0; i < 8; ++i) {
    rows[i] = planes + sources[i] / 8 * kBlock;
    masks[i] = hn::Set(d, static_cast<uint8_t>(1 << sources[i] % 8));
  }
  HWY_UNROLL(1)
  for (int x = 0; x < count; x += kLanes<D8>) {
    V8 bytes = hn::Zero(d);
    // The average of an even number with 0 or 255 shifts that bit in from the top.
    HWY_UNROLL(8)
    for (int i = 0; i < 8; ++i) {
      bytes = hn::AverageRound(bytes,
                               hn::VecFromMask(d, hn::TestBit(hn::Load(d, rows[i] + x), masks[i])));
    }
    use(x, bytes);
  }
}

// Codes every kParts-th of the keys before `end`.
template <int kParts>
HWY_INLINE void PutCodes(const EncodingTable& table, const uint16_t* keys, int first, int end,
                         BitWriter& part) {
  BitWriter writer = part;
  int i = first;
  HWY_UNROLL(1)
  for (; i + 3 * kParts < end; i += 4 * kParts) {
    std::array<uint32_t, 4> entries;
    HWY_UNROLL(4)
    for (int k = 0; k < 4; ++k) entries[k] = table[keys[i + k * kParts]];
    HWY_UNROLL(4)
    for (int k = 0; k < 4; ++k) {
      writer.Put(entries[k]);
      if ((k + 1) % kCodesPerWord == 0) writer.Flush();
    }
  }
  HWY_UNROLL(1)
  for (; i < end; i += kParts) {
    writer.Put(table[keys[i]]);
    writer.Flush();
  }
  part = writer;
}

void EncodeBlock(const Codebook<EncodingTable>& book, DescriptorRows block, uint8_t* planes,
                 std::span<BitWriter> parts) {
  const D8 d;
  const int count = block.height;
  Turn(block, {planes, count, block.width, kBlock});
  HWY_ALIGN std::array<uint8_t, kBlock> bits_before{};
  HWY_ALIGN std::array<uint16_t, kBlock> keys;
  for (int byte = 0; byte < block.width; ++byte) {
    GatherBits(planes, book.sources[byte], count, [&](int x, V8 symbols) HWY_ATTR {
      hn::StoreInterleaved2(symbols, hn::Load(d, &bits_before[x]), d,
                            reinterpret_cast<uint8_t*>(&keys[x]));
      hn::Store(hn::And(symbols, hn::Set(d, 1)), d, &bits_before[x]);
    });
    if (parts.size() == 1) {
      PutCodes<1>(book.tables[byte], keys.data(), 0, count, parts[0]);
      continue;
    }
    HWY_UNROLL(1)
    for (int part = 0; part < kManyParts; ++part) {
      PutCodes<kManyParts>(book.tables[byte], keys.data(), part, count, parts[part]);
    }
  }
}

// Decodes kCodes symbols from each of kParts parts, in turn.
template <int kParts, int kCodes>
HWY_INLINE void TakeCodes(const DecodingTable& table, const uint8_t* bytes, size_t* positions,
                          const uint8_t* HWY_RESTRICT before, uint8_t* HWY_RESTRICT symbols) {
  HWY_UNROLL(4)
  for (int part = 0; part < kParts; ++part) {
    Word next = PeekBits(bytes, positions[part]);
    uint32_t lengths = 0;
    HWY_UNROLL(4)
    for (int i = part; i < kCodes * kParts; i += kParts) {
      const uint32_t slot = SlotOf(static_cast<uint32_t>(next >> (kWordBits - kLongestCode)));
      const uint32_t entry = table[before[i] & 1][slot];
      symbols[i] = static_cast<uint8_t>(entry >> 8);
      next <<= entry % kWordBits;
      lengths += entry;
    }
    positions[part] += lengths & 0xFF;
  }
}

template <int kParts>
HWY_INLINE void TakePlane(const DecodingTable& table, const uint8_t* bytes, size_t* positions,
                          const uint8_t* before, uint8_t* symbols, int count) {
  std::array<size_t, kParts> at;
  std::copy_n(positions, kParts, at.begin());
  int i = 0;
  HWY_UNROLL(1)
  for (; i + kParts * kCodesPerWord <= count; i += kParts * kCodesPerWord) {
    TakeCodes<kParts, kCodesPerWord>(table, bytes, at.data(), before + i, symbols + i);
  }
  std::ranges::copy(at, positions);
  HWY_UNROLL(1)
  for (; i < count; ++i) {
    TakeCodes<1, 1>(table, bytes, positions + i % kParts, before + i, symbols + i);
  }
}

bool DecodeBlock(const Codebook<DecodingTable>& book, const uint8_t* bytes, size_t size,
                 std::span<size_t> positions, uint8_t* planes, ImageView<uint8_t> block) {
  static constexpr std::array<uint8_t, kBlock> kZeros{};
  const int count = block.height;
  const ImageView<uint8_t> symbols{planes, count, block.width, kBlock};
  for (int byte = 0; byte < block.width; ++byte) {
    const DecodingTable& table = book.tables[byte];
    const uint8_t* before = byte == 0 ? kZeros.data() : symbols.Row(byte - 1);
    if (positions.size() == 1) {
      TakePlane<1>(table, bytes, positions.data(), before, symbols.Row(byte), count);
    } else {
      TakePlane<kManyParts>(table, bytes, positions.data(), before, symbols.Row(byte), count);
    }
    if (std::ranges::max(positions) > 8 * size) return false;
  }
  const ImageView<uint8_t> turned{symbols.Row(block.width), count, block.width, kBlock};
  for (int byte = 0; byte < block.width; ++byte) {
    GatherBits(planes, book.sources[byte], count,
               [&](int x, V8 plain) HWY_ATTR { hn::Store(plain, D8(), turned.Row(byte) + x); });
  }
  Turn(turned, block);
  return true;
}

}  // namespace
}  // namespace slotbench::coding::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace slotbench::coding {
namespace {

template <typename T>
ImageView<T> BlockAt(int first, ImageView<T> rows) {
  return rows.Crop(0, first, rows.width, std::min(kBlock, rows.height - first));
}

}  // namespace

HWY_EXPORT(EncodeBlock);
HWY_EXPORT(DecodeBlock);

void EncodeParts(const Codebook<EncodingTable>& book, DescriptorRows descriptors, uint8_t* planes,
                 std::span<BitWriter> parts) {
  for (int first = 0; first < descriptors.height; first += kBlock) {
    HWY_DYNAMIC_DISPATCH(EncodeBlock)(book, BlockAt(first, descriptors), planes, parts);
  }
}

bool DecodeParts(const Codebook<DecodingTable>& book, const uint8_t* bytes, size_t size,
                 std::span<size_t> positions, uint8_t* planes, ImageView<uint8_t> descriptors) {
  for (int first = 0; first < descriptors.height; first += kBlock) {
    const ImageView<uint8_t> block = BlockAt(first, descriptors);
    if (!HWY_DYNAMIC_DISPATCH(DecodeBlock)(book, bytes, size, positions, planes, block)) {
      return false;
    }
  }
  return true;
}

}  // namespace slotbench::coding
#endif
