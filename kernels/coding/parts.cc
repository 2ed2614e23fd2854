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
  constexpr int kVectors = simd::kIssuesInOrder ? 2 : 1;
  HWY_UNROLL(1)
  for (int x = 0; x < count; x += kVectors * kLanes<D8>) {
    std::array<V8, kVectors> bytes;
    bytes.fill(hn::Zero(d));
    HWY_UNROLL(8)
    for (int i = 0; i < 8; ++i) {
      HWY_UNROLL(2)
      for (int v = 0; v < kVectors; ++v) {
        const auto set = hn::TestBit(hn::Load(d, rows[i] + x + v * kLanes<D8>), masks[i]);
        // The average of an even number with 0 or 255 shifts that bit in from the top.
        bytes[v] = hn::AverageRound(bytes[v], hn::VecFromMask(d, set));
      }
    }
    HWY_UNROLL(2)
    for (int v = 0; v < kVectors; ++v) use(x + v * kLanes<D8>, bytes[v]);
  }
}

// Codes kCodes keys, which lie kParts apart. The look-ups go first, so that none waits for a store.
template <int kParts, int kCodes>
HWY_INLINE void PutCodes(const EncodingTable& table, const uint16_t* keys, BitWriter& writer) {
  std::array<uint32_t, kCodes> codes;
  std::array<uint32_t, kCodes> lengths;
  HWY_UNROLL(4)
  for (int i = 0; i < kCodes; ++i) {
    codes[i] = table.codes[keys[i * kParts]];
    lengths[i] = table.lengths[keys[i * kParts]];
  }
  HWY_UNROLL(4)
  for (int i = 0; i < kCodes; ++i) {
    writer.Put(codes[i], lengths[i]);
    if ((i + 1) % kCodesPerWord == 0 || i + 1 == kCodes) writer.Flush();
  }
}

// Codes every kParts-th key, `count` in all.
template <int kParts>
HWY_NOINLINE void PutPlane(const EncodingTable& table, const uint16_t* keys, size_t count,
                           BitWriter& part) {
  BitWriter writer = part;
  HWY_UNROLL(1)
  for (size_t left = count / 4; left > 0; --left, keys += 4 * kParts) {
    PutCodes<kParts, 4>(table, keys, writer);
  }
  HWY_UNROLL(1)
  for (size_t i = 0; i < count % 4; ++i) {
    PutCodes<kParts, 1>(table, keys + i * kParts, writer);
  }
  part = writer;
}

void EncodeBlock(const Codebook<EncodingTable>& book, DescriptorRows block, uint8_t* planes,
                 std::span<BitWriter> parts) {
  const D8 d;
  const int count = block.height;
  Turn(block, {planes, count, block.width, kBlock});
  HWY_ALIGN std::array<uint8_t, kBlock> bits_before{};
  HWY_ALIGN std::array<uint16_t, kBlock + kManyParts> keys;
  for (int byte = 0; byte < block.width; ++byte) {
    GatherBits(planes, book.sources[byte], count, [&](int x, V8 symbols) HWY_ATTR {
      hn::StoreInterleaved2(symbols, hn::Load(d, &bits_before[x]), d,
                            reinterpret_cast<uint8_t*>(&keys[x]));
      hn::Store(hn::And(symbols, hn::Set(d, 1)), d, &bits_before[x]);
    });
    if (parts.size() == 1) {
      PutPlane<1>(book.tables[byte], keys.data(), count, parts[0]);
      continue;
    }
    HWY_UNROLL(1)
    for (int part = 0; part < kManyParts; ++part) {
      const int own = (count + kManyParts - 1 - part) / kManyParts;
      PutPlane<kManyParts>(book.tables[byte], &keys[part], own, parts[part]);
    }
  }
}

// Decodes kCodes symbols from each of kParts parts, in turn. A cell comes with the start of its
// descriptor's half of the table, and leaves with the entry.
template <int kParts, int kCodes>
HWY_INLINE void TakeCodes(const uint16_t* entries, size_t offset, const uint8_t* bytes,
                          size_t* positions, uint16_t* cells) {
  std::array<BitWindow, kParts> windows;
  HWY_UNROLL(4)
  for (int part = 0; part < kParts; ++part) windows[part] = {bytes, positions[part]};
  HWY_UNROLL(16)
  for (int i = 0; i < kCodes * kParts; ++i) {
    BitWindow& window = windows[i % kParts];
    const uint16_t entry = entries[cells[i] + DecodingTable::SlotOf(window.Peek(), offset)];
    cells[i] = entry;
    window.Skip(entry);
  }
  HWY_UNROLL(4)
  for (int part = 0; part < kParts; ++part) positions[part] += windows[part].skipped();
}

template <int kParts>
HWY_NOINLINE void TakePlane(const DecodingTable& table, const uint8_t* bytes, size_t* positions,
                            uint16_t* cells, size_t count) {
  constexpr int kStep = kParts * kCodesPerWord;
  const uint16_t* entries = table.entries.data();
  const size_t offset = table.offset;
  HWY_UNROLL(1)
  for (size_t left = count / kStep; left > 0; --left, cells += kStep) {
    TakeCodes<kParts, kCodesPerWord>(entries, offset, bytes, positions, cells);
  }
  HWY_UNROLL(1)
  for (size_t i = 0; i < count % kStep; ++i) {
    TakeCodes<1, 1>(entries, offset, bytes, positions + i % kParts, cells + i);
  }
}

// Moves the symbols out of the cells, and readies those for the next plane.
HWY_INLINE void EmptyCells(uint16_t* cells, int count, uint8_t* symbols) {
  const simd::D16 d;
  const auto empty = [&](uint16_t* at) HWY_ATTR {
    const simd::V16 entries = hn::Load(d, at);
    const auto after_one = hn::TestBit(entries, hn::Set(d, 256));
    hn::Store(hn::IfThenElseZero(after_one, hn::Set(d, DecodingTable::kSlots)), d, at);
    return hn::BitCast(D8(), entries);
  };
  HWY_UNROLL(1)
  for (int x = 0; x < count; x += kLanes<D8>) {
    const V8 low = empty(cells + x);
    const V8 high = empty(cells + x + kLanes<simd::D16>);
    hn::Store(hn::ConcatOdd(D8(), high, low), D8(), symbols + x);
  }
}

bool DecodeBlock(const Codebook<DecodingTable>& book, const uint8_t* bytes, size_t size,
                 std::span<size_t> positions, uint8_t* planes, ImageView<uint8_t> block) {
  const int count = block.height;
  const ImageView<uint8_t> symbols{planes, count, block.width, kBlock};
  HWY_ALIGN std::array<uint16_t, kBlock> cells{};
  for (int byte = 0; byte < block.width; ++byte) {
    if (positions.size() == 1) {
      TakePlane<1>(book.tables[byte], bytes, positions.data(), cells.data(), count);
    } else {
      TakePlane<kManyParts>(book.tables[byte], bytes, positions.data(), cells.data(), count);
    }
    if (std::ranges::max(positions) > 8 * size) return false;
    EmptyCells(cells.data(), count, symbols.Row(byte));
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
