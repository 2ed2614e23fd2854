#include "kernels/reference/reference.h"

namespace slotbench::reference {

void BinaryTests(ImageView<const int32_t> intensities, const PointPair* pairs, int pair_count,
                 ImageView<uint8_t> descriptors) {
  for (int keypoint = 0; keypoint < intensities.height; ++keypoint) {
    const int32_t* values = intensities.Row(keypoint);
    for (int byte = 0; byte < descriptors.width; ++byte) {
      unsigned bits = 0;
      for (int bit = 0; bit < 8 && 8 * byte + bit < pair_count; ++bit) {
        const PointPair pair = pairs[8 * byte + bit];
        bits |= static_cast<unsigned>(values[pair.first] > values[pair.second]) << bit;
      }
      descriptors.At(byte, keypoint) = static_cast<uint8_t>(bits);
    }
  }
}

}  // namespace slotbench::reference
