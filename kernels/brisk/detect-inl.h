// BRISK's detection: a pyramid, the FAST scores of its layers, and their maxima in position and
// scale.

#if defined(SLOTBENCH_KERNELS_BRISK_DETECT_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef SLOTBENCH_KERNELS_BRISK_DETECT_INL_H_
#undef SLOTBENCH_KERNELS_BRISK_DETECT_INL_H_
#else
#define SLOTBENCH_KERNELS_BRISK_DETECT_INL_H_
#endif

#include <algorithm>

#include "kernels/brisk/refine-inl.h"
#include "kernels/brisk/stages.h"
#include "kernels/workers.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {

inline constexpr int kMaxLayers = 2 * kMaxOctaves;

// Lays out a pyramid, which ends early if a layer is too small to have a score.
class Pyramid {
 public:
  Pyramid(ImageView<const uint8_t> image, int octaves, ScratchLayout& layout) {
    for (int i = 0; i <= kMaxLayers; ++i) layers_[1 + i].half_pixels = (2 + i % 2) << (i / 2);
    for (; size_ < std::max(2 * octaves, 1); ++size_) {
      const auto side = [&](int full) {
        return (size_ % 2 == 0 ? full : TwoThirdSize(full)) >> (size_ / 2);
      };
      const int width = side(image.width);
      const int height = side(image.height);
      if (std::min(width, height) <= 2 * kFastRadius) break;
      layers_[1 + size_].map = {width, height, layout};
      if (size_ == 0 && width >= ScoreMap::kLeastRow) continue;
      copies_[size_] = {nullptr, width, height,
                        RoundUp(std::max(width, ScoreMap::kLeastRow), kLanes<D8>)};
      pixel_arrays_[size_] = layout.Add<uint8_t>(int64_t{copies_[size_].stride} * height);
    }
  }

  Status Build(ImageView<const uint8_t> image, int threshold, const BriskSteps& steps,
               std::byte* memory) {
    for (int i = 0; i < size_; ++i) {
      ImageView<uint8_t>& copy = copies_[i];
      copy.data = pixel_arrays_[i].In(memory);
      if (copy.width < ScoreMap::kLeastRow) std::fill_n(copy.data, copy.height * copy.stride, 0);
      Status status;
      if (i == 0) {
        for (int y = 0; y < copy.height; ++y) std::copy_n(image.Row(y), image.width, copy.Row(y));
      } else if (i == 1) {
        status = steps.two_third_sample(image, copy);
      } else {
        status = steps.half_sample(i == 2 ? image : copies_[i - 2], copy);
      }
      if (!status.ok()) return status;
      layers_[1 + i].map.Compute(copy.empty() ? image : copy, threshold, memory);
    }
    return {};
  }

  int size() const { return size_; }
  const Layer* layer(int index) const { return &layers_[1 + index]; }

 private:
  int size_ = 0;
  std::array<Layer, kMaxLayers + 2> layers_{};  // With an empty one at each end.
  // The layers' pixels. The image itself is copied only if its rows are too short.
  std::array<ImageView<uint8_t>, kMaxLayers> copies_{};
  std::array<ScratchLayout::Array<uint8_t>, kMaxLayers> pixel_arrays_{};
};

// Whether a keypoint can be described, and lies in the mask.
inline bool IsWanted(const Keypoint& keypoint, const brisk::Scales& scales,
                     ImageView<const uint8_t> image, ImageView<const uint8_t> mask) {
  if (!scales[brisk::ScaleIndex(keypoint.size)].Fits(keypoint, image.width, image.height)) {
    return false;
  }
  const auto nearest = [](float at) { return (static_cast<int>(2 * at) + 1) / 2; };
  return mask.empty() || mask.At(nearest(keypoint.x), nearest(keypoint.y)) != 0;
}

inline Status DetectKeypoints(const BriskOptions& options, const brisk::Scales& scales,
                              const BriskSteps& steps, ImageView<const uint8_t> image,
                              ImageView<const uint8_t> mask, std::vector<Keypoint>& keypoints,
                              Scratch& scratch) {
  ScratchLayout layout;
  Pyramid pyramid(image, options.octaves, layout);
  const auto maxima_array = layout.Add<Place>(kMostMaxima);
  const auto list_array = layout.Add<Place>(6 * kMostMaxima);
  std::byte* memory = layout.Reserve(scratch);
  if (memory == nullptr) return kOutOfMemory;
  if (const Status status = pyramid.Build(image, options.threshold, steps, memory); !status.ok()) {
    return status;
  }

  keypoints.clear();
  Place* maxima = maxima_array.In(memory);
  for (int index = 0; index < pyramid.size(); ++index) {
    const auto add_keypoints = [&](int count) HWY_ATTR {
      // Spare lanes need a place that can be read.
      hn::StoreU(hn::Set(D32(), maxima[0]), D32(), maxima + count);
      RequireScores(pyramid.layer(index), maxima, count, options.interpolate_layers,
                    list_array.In(memory));
      for (int first = 0; first < count; first += kLanes<D32>) {
        Refined refined;
        Refine(pyramid.layer(index), maxima + first, options.interpolate_layers, refined);
        for (int i = 0; i < std::min(kLanes<D32>, count - first); ++i) {
          if (refined.response[i] == 0) continue;
          const Keypoint keypoint{.x = refined.x[i],
                                  .y = refined.y[i],
                                  .size = refined.size[i],
                                  .response = static_cast<float>(refined.response[i]),
                                  .layer = index};
          if (IsWanted(keypoint, scales, image, mask)) keypoints.push_back(keypoint);
        }
      }
    };
    FindMaxima(pyramid.layer(index)->map, options.threshold, maxima, add_keypoints);
  }
  return {};
}

}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
