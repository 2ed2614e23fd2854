// Any stream is refused or gives a bounded number of descriptors, and any descriptors come back.
// Streams are given a right check, as nothing behind it would otherwise be reached.

#include <slotbench/coding.h>

#include <algorithm>
#include <cassert>
#include <random>

#include "kernels/coding/check.h"

namespace slotbench::coding {
namespace {

CodingModel SeededModel(uint8_t seed) {
  std::minstd_rand random(seed + 1);
  CodingModel model;
  const int bits = seed == 0 ? 130 : 8 + seed % 17;
  for (int i = 0; i < bits; ++i) {
    CodedBit& bit = model.order.emplace_back();
    bit.index = static_cast<uint16_t>(i);
    for (uint16_t& chance : bit.one_after) {
      chance = static_cast<uint16_t>(1 + (random() % (kProbabilityScale - 1) >> seed / 32));
    }
  }
  std::ranges::shuffle(model.order, random);
  return model;
}

void DecodeSealed(const CodingModel& model, DescriptorCoder& coder, std::vector<uint8_t> stream) {
  Check(model).Append(stream);
  std::vector<uint8_t> descriptors;
  const bool ok = coder.Decode(stream.data(), stream.size(), descriptors).ok();
  assert(descriptors.size() <= (ok ? 8 * stream.size() : 0));
  const int width = coder.descriptor_bytes();
  const DescriptorRows rows{descriptors.data(), width, static_cast<int>(descriptors.size()) / width,
                            width};
  std::vector<uint8_t> again;
  assert(coder.Encode(rows, stream).ok());
  assert(coder.Decode(stream.data(), stream.size(), again).ok() && again == descriptors);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  CodingModel model;
  int line = 0;
  if (!ParseCodingModel({reinterpret_cast<const char*>(data), size}, model, line).ok()) {
    model = SeededModel(size > 0 ? data[0] : 0);
  }
  if (size < 4) return 0;
  const std::vector<uint8_t> rest(data + 4, data + size);
  // A new coder has no memory to spare, in which a stray access could hide.
  DescriptorCoder coder(model);
  std::vector<uint8_t> bytes;
  (void)coder.Decode(rest.data(), rest.size(), bytes);
  DecodeSealed(model, coder, rest);

  // A long stream is seldom sound by chance, so make one and change a byte of it.
  const int width = coder.descriptor_bytes();
  const DescriptorRows rows{rest.data(), width, static_cast<int>(rest.size()) / width, width};
  std::vector<uint8_t> stream;
  if (!coder.Encode(rows, stream).ok()) return 0;
  assert(coder.Decode(stream.data(), stream.size(), bytes).ok());
  assert(std::ranges::equal(bytes, std::span(rest).first(rows.height * width)));
  stream.resize(Check(model).Strip(stream)->size());
  stream[(data[1] + 256 * data[2]) % stream.size()] ^= data[3];
  DecodeSealed(model, coder, stream);
  return 0;
}

}  // namespace slotbench::coding
