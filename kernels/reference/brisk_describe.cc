#include <algorithm>

#include "kernels/reference/features.h"

namespace slotbench::reference {
namespace {

// The sum of all that lies left of x and above y, in square units and modulo 2^32.
uint32_t SumUpTo(ImageView<const uint32_t> integral, int x, int y, int fraction_bits) {
  const uint32_t one = 1U << fraction_bits;
  const uint32_t u = x & (one - 1);
  const uint32_t v = y & (one - 1);
  const auto along_row = [&](int row) {
    return (one - u) * integral.At(x >> fraction_bits, row) +
           u * integral.At((x >> fraction_bits) + 1, row);
  };
  return (one - v) * along_row(y >> fraction_bits) + v * along_row((y >> fraction_bits) + 1);
}

template <auto kStep, typename... Arguments>
Status AlwaysSucceeds(Arguments... arguments) {
  kStep(arguments...);
  return {};
}

}  // namespace

BriskSteps PlainSteps() {
  return {AlwaysSucceeds<HalfSample>, AlwaysSucceeds<TwoThirdSample>, AlwaysSucceeds<BinaryTests>};
}

Brisk::Brisk(const BriskOptions& options, const BriskSteps& steps)
    : options_(options),
      steps_(steps),
      scales_(brisk::MakeScales(options.pattern_scale)),
      pairs_(brisk::ChoosePairs(options)) {
  for (const PointPair pair : pairs_) in_use_[pair.first] = in_use_[pair.second] = true;
}

Brisk::Intensities Brisk::Smooth(ImageView<const uint32_t> integral, const Keypoint& keypoint,
                                 int rotation, bool all_points) const {
  const brisk::Scale& scale = scales_[brisk::ScaleIndex(keypoint.size)];
  const int centre_x = scale.FromEdge(keypoint.x);
  const int centre_y = scale.FromEdge(keypoint.y);
  const auto [cos, sin] = brisk::ZoomedTurn(scale.zoom, rotation);
  const auto round = [](int fine) {
    return ((fine >> (brisk::kPointBits + brisk::kZoomBits - 1)) + 1) >> 1;
  };
  const auto sum_up_to = [&](int x, int y) { return SumUpTo(integral, x, y, scale.fraction_bits); };
  Intensities intensities{};
  for (int i = 0; i < kPatternPoints; ++i) {
    if (!all_points && !in_use_[i]) continue;
    const brisk::Point& point = brisk::kPoints[i];
    const int x = centre_x + round(point.x * cos - point.y * sin);
    const int y = centre_y + round(point.x * sin + point.y * cos);
    const int half = scale.half_side[point.ring];
    const uint32_t sum = sum_up_to(x + half, y + half) - sum_up_to(x - half, y + half) -
                         sum_up_to(x + half, y - half) + sum_up_to(x - half, y - half);
    intensities[i] = static_cast<int32_t>((uint64_t{sum} * scale.reciprocal[point.ring]) >> 32);
  }
  return intensities;
}

Status Brisk::Describe(Image image, Features& features) {
  std::erase_if(features.keypoints, [&](const Keypoint& keypoint) {
    return !scales_[brisk::ScaleIndex(keypoint.size)].Fits(keypoint, image.width, image.height);
  });
  integral_.resize(static_cast<size_t>(image.width + 1) * (image.height + 1));
  const ImageView<uint32_t> integral{integral_.data(), image.width + 1, image.height + 1,
                                     image.width + 1};
  std::fill_n(integral.Row(0), integral.width, 0);
  for (int y = 0; y < image.height; ++y) {
    uint32_t row_sum = integral.At(0, y + 1) = 0;
    for (int x = 0; x < image.width; ++x) {
      row_sum += image.At(x, y);
      integral.At(x + 1, y + 1) = integral.At(x + 1, y) + row_sum;
    }
  }

  const int pair_count = static_cast<int>(pairs_.size());
  const int bytes = features.descriptor_bytes = DescriptorBytes(pair_count);
  features.descriptors.resize(features.keypoints.size() * bytes);
  constexpr int kBatch = 16;
  std::array<int32_t, size_t{kBatch} * kPatternPoints> batch;
  const int count = static_cast<int>(features.keypoints.size());
  for (int k = 0; k < count; ++k) {
    Keypoint& keypoint = features.keypoints[k];
    brisk::Orientation orientation;
    if (!options_.upright) {
      const Intensities upright = Smooth(integral, keypoint, 0, true);
      int64_t gradient_x = 0;
      int64_t gradient_y = 0;
      for (int i = 0; i < kPatternPoints; ++i) {
        gradient_x += (upright[i] >> brisk::kGradientShift) * brisk::kPoints[i].weight_x;
        gradient_y += (upright[i] >> brisk::kGradientShift) * brisk::kPoints[i].weight_y;
      }
      orientation =
          brisk::OrientationOf(static_cast<int32_t>(gradient_x), static_cast<int32_t>(gradient_y));
    }
    keypoint.angle = orientation.degrees;
    const int row = k % kBatch;
    std::ranges::copy(
        Smooth(integral, keypoint, orientation.rotation, !options_.skip_unused_points),
        &batch[row * kPatternPoints]);
    if (row < kBatch - 1 && k < count - 1) continue;
    const Status status = steps_.binary_tests(
        {batch.data(), kPatternPoints, row + 1, kPatternPoints}, pairs_.data(), pair_count,
        {&features.descriptors[static_cast<size_t>(k - row) * bytes], bytes, row + 1, bytes});
    if (!status.ok()) return status;
  }
  return {};
}

}  // namespace slotbench::reference
