// With no operating system there is no system call to mark a region with (region.h), so the runner
// uses these debug hints, which do nothing. They are spelt as QEMU disassembles them.
#pragma once

#define SLOTBENCH_BEGIN_HINT "dbg #1"
#define SLOTBENCH_END_HINT "dbg #2"
