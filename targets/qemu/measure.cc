// Measuring under QEMU, where time means nothing.

#include "targets/platform.h"
#include "targets/qemu/region.h"

namespace slotbench::platform {

bool MeasuresTime() { return false; }

double Measure(const std::function<void()>& work) {
  qemu::ProfileRegion(work);
  return 0;
}

}  // namespace slotbench::platform
