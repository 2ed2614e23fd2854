// Lossless coding of binary descriptors as a Markov source. docs/coding.md defines the
// model's text and the stream, which is the same on every target.
#pragma once

#include <slotbench/match.h>
#include <slotbench/status.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace slotbench {

inline constexpr int kMinCodedBits = 8;
inline constexpr int kMaxCodedBits = 512;
inline constexpr int kMaxCodedDescriptors = 1 << 22;  // In one stream, or to train on.
inline constexpr int kProbabilityScale = 4096;
inline constexpr int kMaxCodingMemory = 4;  // How many bits before it a bit's chance can depend on.
inline constexpr int kCodingContexts = 1 << kMaxCodingMemory;

struct CodedBit {
  uint16_t index;  // Bit index % 8 of the descriptor's byte index / 8.
  // The chance that it is 1, from 1 to 4095 in kProbabilityScale, by the bits coded before it with
  // the latest lowest. Bits go in groups of eight, and of earlier groups only the last bit is seen.
  std::array<uint16_t, kCodingContexts> one_after;
};

struct CodingModel {
  std::vector<CodedBit> order;  // Each bit of the descriptor once, in the order of coding.
};

// Starts with the bit of least entropy, and goes on to the one that the last predicts best. The
// model has the first `bits` bits of each row, which may be longer. A `memory` of 1 makes it of the
// first order; more saves more, and codes as fast.
Status TrainCodingModel(DescriptorRows descriptors, int bits, CodingModel& model,
                        int memory = kMaxCodingMemory);

Status ValidateCodingModel(const CodingModel& model);

// The text of a model file, and back. On failure `line` is the one at fault, counted from 1, or 0
// if it is the file as a whole.
std::string FormatCodingModel(const CodingModel& model);
Status ParseCodingModel(std::string_view text, CodingModel& model, int& line);

// Keep one from frame to frame, and the outputs too: it has tables to build, and memory is reused.
// It serves one call at a time. If the model is invalid, every call fails with the reason.
class DescriptorCoder {
 public:
  explicit DescriptorCoder(const CodingModel& model);
  DescriptorCoder(DescriptorCoder&&) noexcept;
  DescriptorCoder& operator=(DescriptorCoder&&) noexcept;
  ~DescriptorCoder();

  // Replaces `stream`. A row has descriptor_bytes(), and the spare bits of its last byte are zero.
  Status Encode(DescriptorRows descriptors, std::vector<uint8_t>& stream);

  // Replaces `descriptors` with rows of descriptor_bytes(): at most 8 bytes for each of the stream.
  // It refuses a stream that is damaged, cut short, extended, or made with another model.
  Status Decode(const uint8_t* stream, std::size_t size, std::vector<uint8_t>& descriptors);

  Status status() const;  // Of the model.
  int descriptor_bytes() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace slotbench
