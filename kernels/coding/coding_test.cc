#include <slotbench/coding.h>

#include <cmath>
#include <span>

#include "kernels/coding/check.h"
#include "kernels/coding/contexts.h"
#include "kernels/coding/statistics.h"
#include "kernels/reference/coding.h"
#include "kernels/testing.h"

namespace slotbench::testing {
namespace {

using Stream = std::vector<uint8_t>;

// Any order, with chances that are often extreme.
CodingModel RandomModel(int bits, std::mt19937& random) {
  const auto chance = [&] {
    const auto rare = 1 + (random() % 2048 >> random() % 8);
    return static_cast<uint16_t>(random() % 2 == 0 ? rare : kProbabilityScale - rare);
  };
  CodingModel model;
  for (int i = 0; i < bits; ++i) {
    model.order.push_back({static_cast<uint16_t>(i), {}});
    std::ranges::generate(model.order.back().one_after, chance);
  }
  std::ranges::shuffle(model.order, random);
  return model;
}

// Descriptors from the model's own source, but for one in `noise_every`, which is noise.
TestImage<uint8_t> Draw(const CodingModel& model, int count, std::mt19937& random,
                        int noise_every = 0) {
  TestImage<uint8_t> rows(static_cast<int>(model.order.size() + 7) / 8, count);
  for (int y = 0; y < count; ++y) {
    uint8_t* row = rows.view().Row(y);
    const bool noise = noise_every > 0 && y % noise_every == 0;
    for (size_t history = 0, place = 0; const auto& [index, one_after] : model.order) {
      const uint32_t chance = noise ? 2048 : one_after[coding::ContextOf(history, place++)];
      const int bit = random() % kProbabilityScale < chance ? 1 : 0;
      history = 2 * history + bit;
      row[index / 8] |= static_cast<uint8_t>(bit << index % 8);
    }
  }
  return rows;
}

Stream Encoded(DescriptorCoder& coder, DescriptorRows rows) {
  Stream stream(3, 7);
  REQUIRE(coder.Encode(rows, stream).ok());
  return stream;
}

// A refusal must also leave the output alone.
bool Refuses(DescriptorCoder& coder, const Stream& stream) {
  Stream out{42};
  return !coder.Decode(stream.data(), stream.size(), out).ok() && out == Stream{42};
}

Stream Sealed(const CodingModel& model, Stream body) {
  coding::Check(model).Append(body);
  return body;
}

TEST_CASE("entropies and the greedy order, on paper") {
  // Bit 0 is 1 in half of the rows, bit 1 in a quarter, and only where bit 0 is. Bit 2 is the
  // opposite of bit 0, and bit 3 is independent of the others.
  TestImage<uint8_t> rows(1, 8);
  rows.pixels = {0b0100, 0b1100, 0b0100, 0b1100, 0b0001, 0b1001, 0b0011, 0b1011};
  const coding::BitSample sample(rows.view(), 4);
  const auto near = [&](auto information, double bits) {
    return std::abs(sample.InBits(information) - bits) < 1e-6;
  };
  CHECK(sample.Counts(0, 1) == coding::JointCounts{{{4, 0}, {2, 2}}});
  CHECK(near(sample.Entropy(0), 1));
  CHECK(near(sample.Entropy(1), 0.811278));  // 2 - 3/4 log2(3).
  CHECK(near(sample.ConditionalEntropy(1, 0), 0.5));
  CHECK(near(sample.ConditionalEntropy(0, 1), 0.688722));  // 3/4 H(1/3).
  CHECK(near(sample.ConditionalEntropy(2, 0), 0));
  CHECK(near(sample.MutualInformation(0, 1), 0.311278));
  CHECK(near(sample.MutualInformation(3, 1), 0));
  CHECK(coding::CodingOrder(sample, 4) == std::vector{1, 0, 2, 3});

  // Bits 4 to 7 never vary, so they come first. A chance is (ones + 1/2) / (rows + 1).
  CodingModel model;
  REQUIRE(TrainCodingModel(rows.view(), 8, model, 1).ok());
  constexpr std::array kOrder{4, 5, 6, 7, 1, 0, 2, 3};
  constexpr std::array kAfterZero{228, 228, 228, 228, 1138, 1463, 3686, 2048};
  constexpr std::array kAfterOne{2048, 2048, 2048, 2048, 2048, 3413, 410, 2048};
  for (int place = 0; const auto& [index, one_after] : model.order) {
    CHECK(index == kOrder[place]);
    CHECK(one_after[0b0000] == kAfterZero[place]);
    CHECK(one_after[0b1111] == kAfterOne[place]);
    ++place;
  }
  // With more memory, bit 2 follows bits 1 and 0: 00 four times, 01 and 11 twice, and 10 never.
  REQUIRE(TrainCodingModel(rows.view(), 8, model).ok());
  CHECK(std::ranges::equal(std::span(model.order[6].one_after).first(4),
                           std::array{3686, 683, 2048, 683}));
}

TEST_CASE("the checks are the standard ones, and a stream on paper") {
  const Stream digits{'1', '2', '3', '4', '5', '6', '7', '8', '9'};
  CHECK(coding::Crc16().Then(digits).value() == 0x906E);
  CHECK(coding::Crc32().Then(digits).value() == 0xE3069283);

  // With even chances a symbol is its own code. Its first bit is its highest, so this order
  // reverses a byte. Bit 8 stands alone.
  CodingModel model;
  for (uint16_t index = 0; index < 9; ++index) {
    model.order.push_back({index, {}});
    model.order.back().one_after.fill(2048);
  }
  TestImage<uint8_t> rows(2, 3);
  rows.pixels = {0x01, 1, 0x0F, 0, 0xA0, 1};
  DescriptorCoder coder(model);
  CHECK(Encoded(coder, rows.view()) == Sealed(model, {2 * 3, 0x80, 0xF0, 0x05, 0b1010'0000}));
}

TEST_CASE("any descriptors come back, by the reference's very stream") {
  constexpr std::array kCounts{0, 1, 2, 15, 16, 17, 31, 32, 63, 64, 255, 256, 257, 515};
  int stored = 0;
  for (uint32_t seed = 0; seed < 42; ++seed) {
    INFO("seed ", seed);
    std::mt19937 random(seed);
    const int bits = seed % 7 == 0 ? 512 : 8 + static_cast<int>(random() % 505 >> random() % 4);
    const CodingModel model = RandomModel(bits, random);
    auto rows = Draw(model, kCounts[seed % kCounts.size()], random, std::array{0, 5, 1}[seed % 3]);
    const reference::DescriptorCoder plain(model);
    Stream expected;
    Stream decoded;
    REQUIRE(plain.Encode(rows.view(), expected).ok());
    REQUIRE(plain.Decode(expected.data(), expected.size(), decoded).ok());
    CHECK(decoded == rows.pixels);
    CHECK(expected.size() <= rows.pixels.size() + 6);
    stored += expected[0] % 2;

    DescriptorCoder coder(model);
    ForEachInstructionSet([&] {
      CHECK(Encoded(coder, rows.view()) == expected);
      decoded.assign(5, 1);
      REQUIRE(coder.Decode(expected.data(), expected.size(), decoded).ok());
      CHECK(decoded == rows.pixels);
    });
    if (rows.height == 0) continue;
    REQUIRE(plain.Encode(rows.upside_down(), expected).ok());
    CHECK(Encoded(coder, rows.upside_down()) == expected);
  }
  CHECK(stored > 5);
  CHECK(stored < 20);
}

TEST_CASE("training finds a hidden chain, and the stream comes near its entropy") {
  std::mt19937 random(1);
  CodingModel source = RandomModel(64, random);
  for (CodedBit& bit : source.order) {
    for (int i = 0; i < kCodingContexts; ++i) bit.one_after[i] = i % 2 == 0 ? 512 : 3584;
  }
  source.order[0].one_after.fill(128);
  CodingModel model;
  REQUIRE(TrainCodingModel(Draw(source, 2000, random).view(), 64, model).ok());
  CHECK(std::ranges::equal(model.order, source.order, {}, &CodedBit::index, &CodedBit::index));
  DescriptorCoder coder(model);
  const size_t bytes = Encoded(coder, Draw(source, 2000, random).view()).size();
  const double bits = static_cast<double>(8 * bytes) / 2000;
  const double entropy = 0.2006 + 63 * 0.5436;  // H(1/32) + 63 H(1/8).
  CHECK(bits > 0.98 * entropy);
  CHECK(bits < 1.03 * entropy);
}

TEST_CASE("damage, truncation, extension and another model are refused") {
  std::mt19937 random(2);
  const CodingModel model = RandomModel(61, random);
  DescriptorCoder coder(model);
  CodingModel other = model;
  other.order[40].one_after[1] = other.order[40].one_after[1] == 1 ? 2 : 1;
  DescriptorCoder other_coder(other);
  for (const auto& [count, noise] :
       {std::pair{0, 0}, {10, 0}, {10, 1}, {31, 1}, {32, 1}, {300, 0}}) {
    INFO(count, " descriptors");
    const Stream stream = Encoded(coder, Draw(model, count, random, noise).view());
    REQUIRE_FALSE(Refuses(coder, stream));
    CHECK(Refuses(other_coder, stream));
    int accepted = 0;
    for (size_t at = 0; at < stream.size(); ++at) {
      Stream damaged = stream;
      damaged[at] ^= static_cast<uint8_t>(1 + random() % 255);
      accepted += Refuses(coder, damaged) ? 0 : 1;
      accepted += Refuses(coder, {stream.data(), &stream[at]}) ? 0 : 1;
    }
    for (Stream longer = stream; longer.size() < stream.size() + 8;) {
      longer.push_back(0);
      accepted += Refuses(coder, longer) ? 0 : 1;
    }
    CHECK(accepted == 0);
  }
}

TEST_CASE("a right check does not excuse a malformed stream") {
  std::mt19937 random(3);
  const CodingModel model = RandomModel(61, random);
  DescriptorCoder coder(model);
  CHECK(Refuses(coder, Sealed(model, {})));
  CHECK(Refuses(coder, Sealed(model, {0x80})));                             // An endless count.
  CHECK(Refuses(coder, Sealed(model, {0x80, 0x80, 0x80, 0x04, 0, 0, 0})));  // 4,194,304.
  CHECK(Refuses(coder, Sealed(model, {0xFE, 0xFF, 0xFF, 0xFF, 0x0F, 0})));
  CHECK(Refuses(coder, Sealed(model, {3, 0, 0, 0, 0, 0, 0, 0, 0x20})));  // A spare bit.
  CHECK_FALSE(Refuses(coder, Sealed(model, {3, 0, 0, 0, 0, 0, 0, 0, 0x10})));
  for (const int count : {10, 300}) {
    Stream body = Encoded(coder, Draw(model, count, random).view());
    body.resize(coding::Check(model).Strip(body)->size());
    CHECK(Refuses(coder, Sealed(model, {body.begin(), body.end() - 1})));
    Stream changed = body;
    changed.push_back(0);
    CHECK(Refuses(coder, Sealed(model, changed)));
    // Zeros are the longest codes, so these run far beyond the end.
    changed = body;
    std::fill(changed.begin() + (count == 10 ? 1 : 8), changed.end(), 0);
    CHECK(Refuses(coder, Sealed(model, changed)));
    if (count == 10) continue;
    body[2] = body[3] = 0xFF;  // The first part's size.
    CHECK(Refuses(coder, Sealed(model, body)));
  }
}

TEST_CASE("a model survives as text, and a faulty one is refused") {
  std::mt19937 random(4);
  const std::string text = FormatCodingModel(RandomModel(512, random));
  CodingModel model;
  int line = -1;
  REQUIRE(ParseCodingModel(text, model, line).ok());
  const std::string fifteen = " 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1\n";
  std::string seven = "slotbench-coding 1\n";
  for (int i = 0; i < 7; ++i) seven += std::to_string(i) + " 1" + fifteen;
  const auto eighth = [&](const char* start) { return seven + start + fifteen; };
  for (const auto& [faulty, at] :
       std::initializer_list<std::pair<std::string, int>>{{"", 0},
                                                          {"slotbench-coding 2\n", 1},
                                                          {seven, 0},
                                                          {eighth("6 1"), 0},
                                                          {eighth("8 1"), 0},
                                                          {eighth("7 0"), 0},
                                                          {eighth("7 4096"), 0},
                                                          {eighth("7"), 9},
                                                          {eighth("7 -1"), 9},
                                                          {text + "512 1" + fifteen, 0}}) {
    CHECK_FALSE(ParseCodingModel(faulty, model, line).ok());
    CHECK(line == at);
  }
  CHECK(FormatCodingModel(model) == text);
  CHECK(ParseCodingModel(eighth("7, 4095,"), model, line).ok());
}

TEST_CASE("the coder refuses bad arguments") {
  auto rows = Noise(2, 9, 5);
  CodingModel model;
  CHECK_FALSE(TrainCodingModel(rows.view(), 7, model).ok());
  CHECK_FALSE(TrainCodingModel(rows.view(), 17, model).ok());
  CHECK_FALSE(TrainCodingModel(rows.view().Crop(0, 0, 2, 0), 16, model).ok());
  CHECK_FALSE(TrainCodingModel(rows.view(), 16, model, 5).ok());
  Stream stream;
  DescriptorCoder invalid(model);
  CHECK_FALSE(invalid.status().ok());
  CHECK_FALSE(invalid.Encode({}, stream).ok());
  CHECK(Refuses(invalid, Sealed(model, {0})));

  REQUIRE(TrainCodingModel(rows.view(), 12, model).ok());
  DescriptorCoder coder(model);
  CHECK_FALSE(coder.Encode(rows.view(), stream).ok());  // Bits 12 to 15 would be lost.
  CHECK_FALSE(coder.Encode(rows.view().Crop(0, 0, 1, 9), stream).ok());
  CHECK_FALSE(coder.Encode({nullptr, 2, 9, 2}, stream).ok());
  CHECK_FALSE(coder.Decode(nullptr, 3, stream).ok());
  CHECK(stream.empty());
}

}  // namespace
}  // namespace slotbench::testing
