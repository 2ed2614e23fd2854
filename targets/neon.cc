#include <hwy/highway.h>

#include "targets/platform.h"

// Highway quietly falls back to scalar code on cores without VFPv4, such as the Cortex-A8.
static_assert((HWY_STATIC_TARGET & HWY_ALL_NEON) != 0 && HWY_TARGETS == HWY_STATIC_TARGET,
              "this build would not use NEON; see toolchains/armv7.cmake");

namespace slotbench::platform {

const char* SelectInstructionSet(std::string_view /*level*/) { return "NEON"; }

}  // namespace slotbench::platform
