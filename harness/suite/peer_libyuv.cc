#include <libyuv/scale.h>

#include "harness/suite/peers.h"

namespace slotbench::suite::libyuv {

void Resize(Image image, ImageView<uint8_t> out) {
  if (out.empty()) return;
  ::libyuv::ScalePlane(image.data, image.stride, image.width, image.height, out.data, out.stride,
                       out.width, out.height, ::libyuv::kFilterBox);
}

}  // namespace slotbench::suite::libyuv
