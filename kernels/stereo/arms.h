#pragma once

#include <slotbench/adaptive.h>

namespace slotbench {

int LongestArm(ImageView<const Arms> arms);

}  // namespace slotbench
