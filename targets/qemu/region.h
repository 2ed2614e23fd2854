// A runner marks the region to profile with a harmless system call, which the plugin recognises by
// its first argument. The second is how far the program was moved when it was loaded.
#pragma once

#include <link.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdint>

#include "targets/aligned_call.h"

namespace slotbench::qemu {

inline constexpr uint32_t kBeginRegion = 0x51075B01;
inline constexpr uint32_t kEndRegion = 0x51075B02;

// The plugin sends the profile.
inline void ProfileRegion(const std::function<void()>& work) {
  uintptr_t bias = 0;
  const auto read_first = [](dl_phdr_info* program, size_t, void* to) {
    *static_cast<uintptr_t*>(to) = program->dlpi_addr;
    return 1;
  };
  dl_iterate_phdr(read_first, &bias);
  syscall(SYS_getppid, uintptr_t{kBeginRegion}, bias);
  CallOnAlignedStack(work);
  syscall(SYS_getppid, uintptr_t{kEndRegion}, bias);
}

}  // namespace slotbench::qemu
