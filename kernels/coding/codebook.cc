#include "kernels/coding/codebook.h"

#include <limits>
#include <span>

#include "kernels/coding/contexts.h"

namespace slotbench::coding {
namespace {

constexpr size_t kSymbols = 256;

// Each symbol's weight times 256 plus the symbol, the rarest first.
std::vector<uint32_t> RankSymbols(std::span<const CodedBit> bits, size_t before) {
  std::vector<uint32_t> weights(size_t{1} << bits.size());
  weights[0] = 1 << 20;
  for (size_t bit = 0; bit < bits.size(); ++bit) {
    const size_t known = size_t{1} << bit;
    for (size_t start = known; start-- > 0;) {
      const uint32_t one = bits[bit].one_after[ContextOf(before * known + start, bit)];
      weights[2 * start + 1] = weights[start] * one / kProbabilityScale;
      weights[2 * start] = weights[start] * (kProbabilityScale - one) / kProbabilityScale;
    }
  }
  for (uint32_t symbol = 0; uint32_t& weight : weights) weight = (weight + 1) << 8 | symbol++;
  std::ranges::sort(weights);
  return weights;
}

// The best lengths up to kLongestCode, by package-merge (Larmore and Hirschberg). Each list is the
// symbols merged with the pairs of the list before.
std::array<uint8_t, kSymbols> CodeLengths(const std::vector<uint32_t>& ranked) {
  constexpr uint32_t kNone = std::numeric_limits<uint32_t>::max();
  // How many of a list's first so many items are symbols.
  std::array<std::array<uint16_t, 2 * kSymbols>, kLongestCode> symbols_among;
  std::array<uint32_t, 2 * kSymbols> list;
  std::array<uint32_t, kSymbols> pairs;
  size_t items = 0;
  for (auto& among : symbols_among) {
    for (size_t i = 0; i < items / 2; ++i) pairs[i] = list[2 * i] + list[2 * i + 1];
    pairs[items / 2] = kNone;
    items = items / 2 + ranked.size();
    among[0] = 0;
    for (size_t i = 0, symbols = 0; i < items; ++i) {
      const uint32_t weight = symbols < ranked.size() ? ranked[symbols] >> 8 : kNone;
      const uint32_t pair = pairs[i - symbols];
      list[i] = std::min(weight, pair);
      symbols += weight <= pair ? 1 : 0;
      among[i + 1] = static_cast<uint16_t>(symbols);
    }
  }
  std::array<uint8_t, kSymbols> lengths{};
  size_t taken = 2 * ranked.size() - 2;
  for (int level = kLongestCode - 1; level >= 0; --level) {
    const size_t symbols = symbols_among[level][taken];
    for (size_t i = 0; i < symbols; ++i) ++lengths[i];
    taken = 2 * (taken - symbols);
  }
  return lengths;
}

EncodingTable MakeEncodingTable(std::span<const CodedBit> bits) {
  EncodingTable table{};
  for (size_t before = 0; before < 2; ++before) {
    const std::vector<uint32_t> ranked = RankSymbols(bits, before);
    const std::array<uint8_t, kSymbols> lengths = CodeLengths(ranked);
    uint32_t next_bits = 0;
    for (size_t i = 0; i < ranked.size(); ++i) {
      const int unused = kLongestCode - lengths[i];
      const size_t key = before * kSymbols + ranked[i] % kSymbols;
      table.lengths[key] = lengths[i];
      table.codes[key] = static_cast<uint8_t>(next_bits >> unused);
      next_bits += 1U << unused;
    }
  }
  return table;
}

void Invert(const EncodingTable& encoding, DecodingTable& decoding) {
  for (size_t key = 0; key < 2 * kSymbols; ++key) {
    const int unused = kLongestCode - encoding.lengths[key];
    if (unused >= 3) continue;
    const uint32_t end = (encoding.codes[key] + 1U) << unused;
    decoding.offset = std::max(decoding.offset, end - end / 8);
  }
  for (size_t key = 0; key < 2 * kSymbols; ++key) {
    const size_t length = encoding.lengths[key];
    if (length == 0) continue;  // The last symbol may have fewer than eight bits.
    const auto slot = [&](size_t code) {
      return decoding.entries.data() + key / kSymbols * DecodingTable::kSlots +
             DecodingTable::SlotOf(code << (kLongestCode - length), decoding.offset);
    };
    std::fill(slot(encoding.codes[key]), slot(encoding.codes[key] + 1),
              static_cast<uint16_t>(key % kSymbols << 8 | length));
  }
}

}  // namespace

Codebook<EncodingTable> MakeEncodingBook(const CodingModel& model) {
  const std::span order(model.order);
  Codebook<EncodingTable> book;
  book.tables.reserve((order.size() + 7) / 8);
  for (size_t first = 0; first < order.size(); first += 8) {
    const auto bits = order.subspan(first, std::min<size_t>(8, order.size() - first));
    book.tables.push_back(MakeEncodingTable(bits));
    BitSources& sources = book.sources.emplace_back();
    for (size_t i = 0; i < 8; ++i) {
      sources[i] =
          i < bits.size() ? bits[bits.size() - 1 - i].index : static_cast<uint16_t>(first + i);
    }
  }
  return book;
}

Codebook<DecodingTable> MakeDecodingBook(const Codebook<EncodingTable>& encoding) {
  const size_t bytes = encoding.tables.size();
  Codebook<DecodingTable> book{std::vector<BitSources>(bytes), std::vector<DecodingTable>(bytes)};
  for (size_t byte = 0; byte < bytes; ++byte) {
    Invert(encoding.tables[byte], book.tables[byte]);
    for (size_t i = 0; i < 8; ++i) {
      const int source = encoding.sources[byte][i];
      book.sources[source / 8][source % 8] = static_cast<uint16_t>(8 * byte + i);
    }
  }
  return book;
}

}  // namespace slotbench::coding
