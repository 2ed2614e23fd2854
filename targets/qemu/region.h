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
  // The marks are within the aligned call too, so that no frame above it is touched between them.
  CallOnAlignedStack([&work, bias] {
    const std::function<void()>& own_work = work;
    const uintptr_t own_bias = bias;
    syscall(SYS_getppid, uintptr_t{kBeginRegion}, own_bias);
    own_work();
    syscall(SYS_getppid, uintptr_t{kEndRegion}, own_bias);
  });
}

}  // namespace slotbench::qemu
