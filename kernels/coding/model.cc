#include <slotbench/coding.h>

#include <bitset>

#include "kernels/coding/contexts.h"
#include "kernels/coding/statistics.h"
#include "kernels/validate.h"

namespace slotbench {
namespace {

Status ValidateCodedBits(std::ptrdiff_t bits) {
  if (bits >= kMinCodedBits && bits <= kMaxCodedBits) return {};
  return Status::Error("a coding model must have 8 to 512 bits");
}

// Each count gains a half, so that a small sample rules nothing out.
uint16_t ChanceOfOne(std::array<int, 2> counts) {
  const int64_t total = int64_t{counts[0]} + counts[1] + 1;
  const int64_t chance = ((2 * int64_t{counts[1]} + 1) * kProbabilityScale + total) / (2 * total);
  return static_cast<uint16_t>(std::clamp<int64_t>(chance, 1, kProbabilityScale - 1));
}

}  // namespace

Status TrainCodingModel(DescriptorRows descriptors, int bits, CodingModel& model, int memory) {
  const Status status = FirstError({ValidateViews(descriptors), ValidateCodedBits(bits)});
  if (!status.ok()) return status;
  if (descriptors.height < 1 || descriptors.height > kMaxCodedDescriptors) {
    return Status::Error("training takes 1 to 4,194,304 descriptors");
  }
  if (descriptors.width <= (bits - 1) / 8) {
    return Status::Error("the descriptors have fewer bits than the model is to have");
  }
  if (memory < 1 || memory > kMaxCodingMemory) return Status::Error("the memory must be 1 to 4");
  model.order.clear();
  for (const int bit : coding::CodingOrder(coding::BitSample(descriptors, bits), bits)) {
    model.order.push_back({static_cast<uint16_t>(bit), {}});
  }
  const auto counts = coding::CountContexts(model, descriptors, memory);
  for (int place = 0; place < bits; ++place) {
    for (int history = 0; history < kCodingContexts; ++history) {
      model.order[place].one_after[history] =
          ChanceOfOne(counts[place][coding::ContextOf(history, place, memory)]);
    }
  }
  return {};
}

Status ValidateCodingModel(const CodingModel& model) {
  if (const Status status = ValidateCodedBits(std::ssize(model.order)); !status.ok()) return status;
  std::bitset<kMaxCodedBits> seen;
  for (const CodedBit& bit : model.order) {
    if (bit.index >= model.order.size() || seen[bit.index]) {
      return Status::Error("a coding model must name each bit of the descriptor once");
    }
    seen[bit.index] = true;
    for (const int chance : bit.one_after) {
      if (chance < 1 || chance >= kProbabilityScale) {
        return Status::Error("a coding model's chances must be 1 to 4095");
      }
    }
  }
  return {};
}

}  // namespace slotbench
