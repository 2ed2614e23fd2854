#pragma once

#include <slotbench/image.h>
#include <slotbench/status.h>

#include <cstdint>

namespace slotbench {

// Sets `sum` to the sum of |a - b| over two images or blocks of the same size.
Status Sad(ImageView<const uint8_t> a, ImageView<const uint8_t> b, uint64_t& sum);

}  // namespace slotbench
