// The bytes that end a stream.
#pragma once

#include <slotbench/coding.h>

#include <optional>
#include <span>
#include <vector>

#include "kernels/coding/crc.h"

namespace slotbench::coding {

using Bytes = std::span<const uint8_t>;

// Covers the model as well as the stream, so that it takes no more bytes to refuse another model.
class Check {
 public:
  explicit Check(const CodingModel& model) {
    static_assert(sizeof(CodedBit) == (1 + kCodingContexts) * sizeof(uint16_t));
    const Bytes bytes(reinterpret_cast<const uint8_t*>(model.order.data()),
                      model.order.size() * sizeof(CodedBit));
    short_ = short_.Then(bytes);
    long_ = long_.Then(bytes);
  }

  void Append(std::vector<uint8_t>& stream) const {
    const size_t size = SizeAfter(stream.size());
    const uint32_t value = Of(stream);
    for (size_t i = 0; i < size; ++i) stream.push_back(static_cast<uint8_t>(value >> (8 * i)));
  }

  // What comes before the check, if that is right.
  std::optional<Bytes> Strip(Bytes stream) const {
    if (stream.size() < 2) return std::nullopt;
    const size_t size = SizeAfter(stream.size() - 2);
    const Bytes body = stream.first(stream.size() - size);
    uint32_t value = 0;
    std::memcpy(&value, stream.last(size).data(), size);
    if (SizeAfter(body.size()) != size || value != Of(body)) return std::nullopt;
    return body;
  }

 private:
  static size_t SizeAfter(size_t body) { return body < 256 ? 2 : 4; }

  uint32_t Of(Bytes body) const {
    return SizeAfter(body.size()) == 2 ? short_.Then(body).value() : long_.Then(body).value();
  }

  Crc16 short_;
  Crc32 long_;
};

}  // namespace slotbench::coding
