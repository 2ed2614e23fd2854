// A runner marks the region to profile with a harmless system call, which the plugin recognises by
// its first argument.
#pragma once

#include <cstdint>

namespace slotbench::qemu {

inline constexpr uint32_t kBeginRegion = 0x51075B01;
inline constexpr uint32_t kEndRegion = 0x51075B02;

}  // namespace slotbench::qemu
