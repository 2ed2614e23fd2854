// Lossless coding of the frame's own BRISK descriptors, with a model trained on half of them.

#include <slotbench/benchmark.h>
#include <slotbench/brisk.h>
#include <slotbench/coding.h>

#include <algorithm>
#include <memory>
#include <random>

#include "harness/suite/list_output.h"
#include "kernels/reference/coding.h"

namespace slotbench::suite {
namespace {

// For a frame with no keypoints, as most of `check`'s are. Each bit tends to repeat the one three
// before it, so that there is an order to find and codes have every length.
void MakeUpDescriptors(ImageView<const uint8_t> image, int count, int bits, Features& features) {
  features.keypoints.resize(count);
  features.descriptor_bytes = DescriptorBytes(bits);
  features.descriptors.assign(static_cast<size_t>(count) * features.descriptor_bytes, 0);
  std::minstd_rand random(image.width * 256 + image.At(0, 0));
  const auto flips_in_32 = 1 + random() % 16;
  for (int y = 0; y < count; ++y) {
    uint8_t* row = &features.descriptors[y * features.descriptor_bytes];
    for (int bit = 0; bit < bits; ++bit) {
      const int before = bit < 3 ? 0 : row[(bit - 3) / 8] >> ((bit - 3) % 8) & 1;
      const int flip = random() % 32 < flips_in_32 ? 1 : 0;
      row[bit / 8] |= static_cast<uint8_t>((before ^ flip) << (bit % 8));
    }
  }
}

void DeclareCoding(Case& c, bool decode) {
  BriskOptions options;
  options.bits = c.Parameter("bits", {kMaxCodedBits, kMinCodedBits, kMaxCodedBits, 1, 200});
  options.max_keypoints = c.Parameter("keep", {500, 0, 1'000'000, 1, 700});
  const auto image = c.Image();
  const auto features = std::make_shared<Features>();
  Require(Brisk(options).DetectAndDescribe(image, *features));
  if (features->keypoints.empty()) {
    MakeUpDescriptors(image, std::max(options.max_keypoints, 1), options.bits, *features);
  }
  const DescriptorRows rows = features->descriptor_rows();
  c.Work("descriptor", rows.height);

  CodingModel model;
  const DescriptorRows every_other{rows.data, rows.width, (rows.height + 1) / 2, 2 * rows.stride};
  Require(TrainCodingModel(every_other, options.bits, model));
  const auto tuned = std::make_shared<DescriptorCoder>(model);
  std::vector<uint8_t> stream;
  Require(tuned->Encode(rows, stream));
  const ListOutput<uint8_t> output(c, decode ? "descriptors" : "stream",
                                   decode ? features->descriptors.size() : stream.size());

  const auto run = [&](const auto& coder) {
    return [=, bytes = std::vector<uint8_t>()]() mutable {
      Require(decode ? coder->Decode(stream.data(), stream.size(), bytes)
                     : coder->Encode(features->descriptor_rows(), bytes));
      output.Write(bytes);
    };
  };
  c.Reference(run(std::make_shared<reference::DescriptorCoder>(model)))
      .TooSlowIf(c.emulated() && rows.height * options.bits > 150'000);
  c.Variant("tuned", run(tuned));
}

const Kernel kDescriptorEncode("descriptor_encode", [](Case& c) { DeclareCoding(c, false); });
const Kernel kDescriptorDecode("descriptor_decode", [](Case& c) { DeclareCoding(c, true); });

}  // namespace
}  // namespace slotbench::suite
