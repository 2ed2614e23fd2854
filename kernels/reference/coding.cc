#include "kernels/reference/coding.h"

#include <algorithm>
#include <iterator>

namespace slotbench::reference {
namespace {

constexpr int kLengthLimit = 12;

struct Coin {
  int64_t weight;
  int symbol;  // Or -1 for a package of two coins of the list before.

  bool operator<(const Coin& other) const { return weight < other.weight; }
};

// Package-merge: a symbol's length is how often it occurs in the lightest 2n - 2 coins of the last
// list. Packages are in order of weight, so those taken hold the first coins of the list before.
std::vector<int> LengthsBySymbol(const std::vector<Coin>& symbols) {
  std::vector<std::vector<Coin>> lists{symbols};
  while (lists.size() < kLengthLimit) {
    std::vector<Coin> packages;
    for (size_t i = 0; i + 1 < lists.back().size(); i += 2) {
      packages.push_back({lists.back()[i].weight + lists.back()[i + 1].weight, -1});
    }
    std::vector<Coin>& merged = lists.emplace_back(symbols.size() + packages.size());
    std::merge(symbols.begin(), symbols.end(), packages.begin(), packages.end(), merged.begin());
  }
  std::vector<int> lengths(symbols.size());
  for (size_t taken = 2 * symbols.size() - 2; taken > 0; lists.pop_back()) {
    lists.back().resize(taken);
    taken = 0;
    for (const Coin& coin : lists.back()) {
      if (coin.symbol < 0) taken += 2;
      if (coin.symbol >= 0) ++lengths[coin.symbol];
    }
  }
  return lengths;
}

// Calls visit(descriptor, group) in the order of the stream.
template <class Visit>
void ForEachSymbol(int count, int groups, const Visit& visit) {
  for (int block = 0; block < count; block += 256) {
    for (int group = 0; group < groups; ++group) {
      for (int y = block; y < std::min(block + 256, count); ++y) visit(y, group);
    }
  }
}

int PartCount(int count, int groups) { return count * groups >= 2048 ? 4 : 1; }

void WriteNumber(size_t number, std::vector<uint8_t>& stream) {
  stream.push_back(static_cast<uint8_t>(number % 128 + (number >= 128 ? 128 : 0)));
  if (number >= 128) WriteNumber(number / 128, stream);
}

int ReadNumber(const uint8_t*& next) {
  const int byte = *next++;
  return byte < 128 ? byte : byte - 128 + 128 * ReadNumber(next);
}

}  // namespace

DescriptorCoder::DescriptorCoder(const CodingModel& model)
    : order_(model.order), groups_(static_cast<int>(order_.size() + 7) / 8) {
  for (int group = 0; group < groups_; ++group) {
    codes_.push_back({MakeCode(group, 0), MakeCode(group, 1)});
  }
}

int DescriptorCoder::BitsIn(int group) const {
  return std::min(8, static_cast<int>(order_.size()) - 8 * group);
}

int DescriptorCoder::BitAt(const uint8_t* descriptor, int place) const {
  return place < 0 ? 0 : descriptor[order_[place].index / 8] >> (order_[place].index % 8) & 1;
}

DescriptorCoder::PrefixCode DescriptorCoder::MakeCode(int group, int before) const {
  std::vector<Coin> symbols;
  for (int symbol = 0; symbol < 1 << BitsIn(group); ++symbol) {
    int64_t weight = 1 << 20;
    for (int i = BitsIn(group) - 1, place = 8 * group, seen = before; i >= 0; --i, ++place) {
      const int one = order_[place].one_after[seen % 16];
      const int bit = symbol >> i & 1;
      weight = weight * (bit == 1 ? one : 4096 - one) / 4096;
      seen = 2 * seen + bit;
    }
    symbols.push_back({weight + 1, symbol});
  }
  std::ranges::sort(symbols, {}, [](Coin coin) { return std::pair(coin.weight, coin.symbol); });
  const std::vector<int> lengths = LengthsBySymbol(symbols);

  PrefixCode prefix_code{std::vector<Code>(symbols.size()), {}};
  Code code{0, -1, lengths[symbols[0].symbol]};
  for (const Coin& coin : symbols) {
    const int length = lengths[coin.symbol];
    code = {coin.symbol, (code.value + 1) >> (code.length - length), length};
    prefix_code.by_symbol[coin.symbol] = code;
    prefix_code.by_value.push_back(code);
  }
  return prefix_code;
}

void DescriptorCoder::AppendCheck(std::vector<uint8_t>& stream) const {
  const int bytes = stream.size() < 256 ? 2 : 4;
  const uint32_t polynomial = bytes == 2 ? 0x8408 : 0x82F63B78;
  uint32_t remainder = bytes == 2 ? 0xFFFF : 0xFFFFFFFF;
  const auto divide = [&](uint32_t value, int bits) {
    for (int i = 0; i < bits; ++i) {
      remainder = remainder >> 1 ^ (((remainder ^ value >> i) & 1) == 1 ? polynomial : 0);
    }
  };
  for (const CodedBit& bit : order_) {
    divide(bit.index, 16);
    for (const uint16_t chance : bit.one_after) divide(chance, 16);
  }
  for (const uint8_t byte : stream) divide(byte, 8);
  for (int i = 0; i < bytes; ++i) stream.push_back(static_cast<uint8_t>(~remainder >> (8 * i)));
}

Status DescriptorCoder::Encode(DescriptorRows descriptors, std::vector<uint8_t>& stream) const {
  const int count = descriptors.height;
  struct Part {
    std::vector<uint8_t> bytes;
    size_t bits = 0;
  };
  std::vector<Part> parts(PartCount(count, groups_));
  ForEachSymbol(count, groups_, [&](int y, int group) {
    const uint8_t* row = descriptors.Row(y);
    int symbol = 0;
    for (int i = 0; i < BitsIn(group); ++i) symbol = 2 * symbol + BitAt(row, 8 * group + i);
    const Code code = codes_[group][BitAt(row, 8 * group - 1)].by_symbol[symbol];
    Part& part = parts[y % parts.size()];
    for (int i = code.length - 1; i >= 0; --i, ++part.bits) {
      if (part.bits % 8 == 0) part.bytes.push_back(0);
      part.bytes.back() |= static_cast<uint8_t>((code.value >> i & 1) << (7 - part.bits % 8));
    }
  });

  std::vector<uint8_t> body;
  for (size_t i = 0; i + 1 < parts.size(); ++i) WriteNumber(parts[i].bytes.size(), body);
  for (const Part& part : parts) std::ranges::copy(part.bytes, std::back_inserter(body));
  const bool stored = std::ssize(body) > count * groups_;
  if (stored) {
    body.clear();
    for (int y = 0; y < count; ++y) {
      std::copy_n(descriptors.Row(y), groups_, std::back_inserter(body));
    }
  }
  stream.clear();
  WriteNumber(2 * count + (stored ? 1 : 0), stream);
  std::ranges::copy(body, std::back_inserter(stream));
  AppendCheck(stream);
  return {};
}

Status DescriptorCoder::Decode(const uint8_t* stream, size_t size,
                               std::vector<uint8_t>& descriptors) const {
  const uint8_t* next = stream;
  const int header = ReadNumber(next);
  const int count = header / 2;
  if (header % 2 == 1) {
    descriptors.assign(next, next + count * groups_);
    return {};
  }
  std::vector<size_t> positions{0};
  while (std::ssize(positions) < PartCount(count, groups_)) {
    positions.push_back(positions.back() + size_t{8} * ReadNumber(next));
  }
  descriptors.assign(static_cast<size_t>(count) * groups_, 0);
  ForEachSymbol(count, groups_, [&](int y, int group) {
    uint8_t* row = &descriptors[y * groups_];
    size_t& position = positions[y % positions.size()];
    int ahead = 0;
    for (size_t at = position; at < position + kLengthLimit; ++at) {
      ahead = 2 * ahead + (next + at / 8 < stream + size ? next[at / 8] >> (7 - at % 8) & 1 : 0);
    }
    const std::vector<Code>& codes = codes_[group][BitAt(row, 8 * group - 1)].by_value;
    const Code code = *std::ranges::partition_point(
        codes, [&](const Code& c) { return c.value < ahead >> (kLengthLimit - c.length); });
    position += code.length;
    for (int i = 0; i < BitsIn(group); ++i) {
      const int index = order_[8 * group + BitsIn(group) - 1 - i].index;
      row[index / 8] |= static_cast<uint8_t>((code.symbol >> i & 1) << (index % 8));
    }
  });
  return {};
}

}  // namespace slotbench::reference
