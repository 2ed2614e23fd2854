// Measuring under QEMU: the plugin sends the profile, and time means nothing.

#include <sys/syscall.h>
#include <unistd.h>

#include "targets/platform.h"
#include "targets/qemu/region.h"

namespace slotbench::platform {

bool MeasuresTime() { return false; }

double Measure(const std::function<void()>& work) {
  syscall(SYS_getppid, qemu::kBeginRegion);
  work();
  syscall(SYS_getppid, qemu::kEndRegion);
  return 0;
}

}  // namespace slotbench::platform
