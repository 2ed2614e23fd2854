#include "harness/studies/coding_gain.h"

#include <cmath>

#include "harness/cli/errors.h"
#include "harness/tools/feature_commands.h"
#include "kernels/coding/contexts.h"

namespace slotbench::studies {

std::vector<int> LengthsUpTo(const Options& options, int bits) {
  return UpTo(bits, options.Points<int>({16, 32, 64, 128, 256}, {32}));
}

Features Pooled(std::span<const Features> images) {
  Features all;
  for (const Features& image : images) {
    all.keypoints.insert(all.keypoints.end(), image.keypoints.begin(), image.keypoints.end());
    all.descriptors.insert(all.descriptors.end(), image.descriptors.begin(),
                           image.descriptors.end());
    all.descriptor_bytes = image.descriptor_bytes;
  }
  if (!all.keypoints.empty()) return all;
  throw cli::UsageError(
      "the images to train on, or those to score, have no keypoints; lower --threshold");
}

CodingModel TrainOn(const Features& features, int bits, int memory) {
  CodingModel model;
  tools::RequireOk(TrainCodingModel(features.descriptor_rows(), bits, model, memory));
  return model;
}

double StreamBits(const CodingModel& model, std::span<const Features> images) {
  DescriptorCoder coder(model);
  std::vector<uint8_t> stream;
  std::vector<uint8_t> decoded;
  double bits = 0;
  double count = 0;
  for (const Features& image : images) {
    DescriptorRows rows = image.descriptor_rows();
    rows.width = coder.descriptor_bytes();
    tools::RequireOk(coder.Encode(rows, stream));
    tools::RequireOk(coder.Decode(stream.data(), stream.size(), decoded));
    for (int y = 0; y < rows.height; ++y) {
      if (std::equal(rows.Row(y), rows.Row(y) + rows.width, &decoded[y * rows.width])) continue;
      throw cli::Failure(cli::ExitStatus::kWrongResult, "a descriptor changed in coding");
    }
    bits += 8 * static_cast<double>(stream.size());
    count += rows.height;
  }
  return bits / count;
}

double EntropyBits(const CodingModel& model, DescriptorRows descriptors) {
  const std::vector<coding::ContextCounts> counts = coding::CountContexts(model, descriptors);
  double bits = 0;
  for (size_t place = 0; place < counts.size(); ++place) {
    for (int context = 0; context < kCodingContexts; ++context) {
      const double one = model.order[place].one_after[context] / double{kProbabilityScale};
      const auto [zeros, ones] = counts[place][context];
      bits -= zeros * std::log2(1 - one) + ones * std::log2(one);
    }
  }
  return bits / descriptors.height;
}

}  // namespace slotbench::studies
