// Plain C++ that defines the descriptor stream, a bit at a time. It trusts its arguments, which are
// those of the public functions, and so decodes only sound streams.
#pragma once

#include <slotbench/coding.h>

#include <array>
#include <cstdint>
#include <vector>

namespace slotbench::reference {

class DescriptorCoder {
 public:
  explicit DescriptorCoder(const CodingModel& model);

  Status Encode(DescriptorRows descriptors, std::vector<uint8_t>& stream) const;
  Status Decode(const uint8_t* stream, size_t size, std::vector<uint8_t>& descriptors) const;

 private:
  struct Code {
    int symbol;
    int value;
    int length;
  };
  struct PrefixCode {
    std::vector<Code> by_symbol;
    std::vector<Code> by_value;  // As fractions, that is with their first bits in line.
  };

  PrefixCode MakeCode(int group, int before) const;
  int BitsIn(int group) const;
  int BitAt(const uint8_t* descriptor, int place) const;
  void AppendCheck(std::vector<uint8_t>& stream) const;

  std::vector<CodedBit> order_;
  int groups_;
  std::vector<std::array<PrefixCode, 2>> codes_;
};

}  // namespace slotbench::reference
