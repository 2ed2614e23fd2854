// BRISK's binary tests, with keypoints in the lanes. Once the intensities are turned that way, a
// pair is two plain loads and one comparison for a whole vector of keypoints, and nothing is
// gathered. Each lane collects 32 bits of its descriptor, and those words are turned back.

#include <slotbench/brisk.h>

#include <algorithm>

#include "kernels/scratch_layout.h"
#include "kernels/validate.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/brisk/binary_tests.cc"
#include <hwy/foreach_target.h>

#include "kernels/simd/accumulators-inl.h"
#include "kernels/simd/rows-inl.h"
#include "kernels/simd/transpose-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {
namespace {

static_assert(HWY_IS_LITTLE_ENDIAN, "descriptor words are stored as bytes");
constexpr int kSide = kLanes<D32>;
constexpr int kMaxWords = RoundUp(kMaxPairs / 32, kSide);

// kVectors * kSide keypoints. Several vectors share the cost of fetching each pair.
template <int kVectors>
class Batch {
 public:
  static constexpr int kKeypoints = kVectors * kSide;

  HWY_INLINE void Describe(ImageView<const int32_t> intensities, const PointPair* pairs,
                           int pair_count, ImageView<uint8_t> descriptors) {
    for (int v = 0; v < kVectors; ++v) TurnIn(intensities, v);
    for (int word = 0; word * 32 < pair_count; ++word) {
      Compare(pairs + word * 32, std::min(32, pair_count - word * 32), words_[word]);
    }
    for (int v = 0; v < kVectors; ++v) TurnOut(v, descriptors);
  }

 private:
  using Row = std::array<uint32_t, kKeypoints>;

  // Only a batch of one vector may lack keypoints; its spare lanes repeat the last one.
  HWY_INLINE static int Keypoint(int index, int count) {
    return kVectors == 1 ? std::min(index, count - 1) : index;
  }

  HWY_INLINE void TurnIn(ImageView<const int32_t> intensities, int v) {
    HWY_UNROLL(16)
    for (int next = 0; next < kPatternPoints; next += kSide) {
      const int point = std::min(next, kPatternPoints - kSide);
      Square<D32> square;
      HWY_UNROLL(32)
      for (int i = 0; i < kSide; ++i) {
        const int32_t* row = intensities.Row(Keypoint(v * kSide + i, intensities.height));
        square[i] = hn::BitCast(D32(), hn::LoadU(hn::RebindToSigned<D32>(), row + point));
      }
      Transpose(D32(), square);
      HWY_UNROLL(32)
      for (int i = 0; i < kSide; ++i) hn::Store(square[i], D32(), &points_[point + i][v * kSide]);
    }
  }

  HWY_INLINE void Compare(const PointPair* pairs, int count, Row& word) const {
    std::array<ComparisonBits, kVectors> bits{};
    HWY_UNROLL(2)
    for (int i = count - 1; i >= 0; --i) {
      const uint32_t* first = points_[pairs[i].first].data();
      const uint32_t* second = points_[pairs[i].second].data();
      HWY_UNROLL(8)
      for (int v = 0; v < kVectors; ++v) {
        bits[v].PushGreater(hn::Load(D32(), first + v * kSide),
                            hn::Load(D32(), second + v * kSide));
      }
    }
    HWY_UNROLL(8)
    for (int v = 0; v < kVectors; ++v) hn::Store(bits[v].bits(), D32(), &word[v * kSide]);
  }

  HWY_INLINE void TurnOut(int v, ImageView<uint8_t> descriptors) const {
    for (int word = 0; word * 4 < descriptors.width; word += kSide) {
      Square<D32> square;
      HWY_UNROLL(32)
      for (int i = 0; i < kSide; ++i) square[i] = hn::Load(D32(), &words_[word + i][v * kSide]);
      Transpose(D32(), square);
      HWY_UNROLL(32)
      for (int i = 0; i < kSide; ++i) {
        uint8_t* row = descriptors.Row(Keypoint(v * kSide + i, descriptors.height));
        StoreUpTo(hn::BitCast(D8(), square[i]), D8(), row + word * 4, descriptors.width - word * 4);
      }
    }
  }

  HWY_ALIGN std::array<Row, kPatternPoints> points_;
  HWY_ALIGN std::array<Row, kMaxWords> words_{};
};

void TestPairs(ImageView<const int32_t> intensities, const PointPair* pairs, int pair_count,
               ImageView<uint8_t> descriptors) {
  const auto describe = [&](auto& batch, int first, int count) HWY_ATTR {
    batch.Describe(intensities.Crop(0, first, intensities.width, count), pairs, pair_count,
                   descriptors.Crop(0, first, descriptors.width, count));
  };
  using Large = Batch < kSide<16 ? 8 : 4>;
  int first = 0;
  if (intensities.height >= Large::kKeypoints) {
    Large large;
    for (; intensities.height - first >= Large::kKeypoints; first += Large::kKeypoints) {
      describe(large, first, Large::kKeypoints);
    }
  }
  Batch<1> small;
  for (; first < intensities.height; first += kSide) {
    describe(small, first, std::min(kSide, intensities.height - first));
  }
}

}  // namespace
}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace slotbench {

HWY_EXPORT(TestPairs);

Status BinaryTests(ImageView<const int32_t> intensities, const PointPair* pairs, int pair_count,
                   ImageView<uint8_t> descriptors) {
  if (const Status status = ValidateViews(intensities, descriptors); !status.ok()) return status;
  if (pairs == nullptr || pair_count < kMinPairs || pair_count > kMaxPairs) {
    return Status::Error("there must be 8 to 512 pairs");
  }
  const auto* points = reinterpret_cast<const uint8_t*>(pairs);
  uint8_t highest = 0;
  for (int i = 0; i < 2 * pair_count; ++i) highest = std::max(highest, points[i]);
  if (highest >= kPatternPoints) return Status::Error("a pair names a point beyond 59");
  if (intensities.width != kPatternPoints) {
    return Status::Error("the intensities must have a row of 60 for each keypoint");
  }
  if (!HasSize(descriptors, DescriptorBytes(pair_count), intensities.height)) {
    return Status::Error("the descriptors must have a row of DescriptorBytes for each keypoint");
  }
  HWY_DYNAMIC_DISPATCH(TestPairs)(intensities, pairs, pair_count, descriptors);
  return {};
}

}  // namespace slotbench
#endif
