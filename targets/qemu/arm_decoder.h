#pragma once

#include <string_view>
#include <vector>

#include "cycle_model/profile.h"

namespace slotbench::qemu {

// Turns QEMU's disassembly of a 32-bit Arm instruction into an instruction of the profile.
//
//   add r0, r1, r2                 core.integer      (also core.load, core.branch, ...)
//   push {r4, r5, lr}              core.multiple 3
//   vmlal.s16 q8, d0, d1           vmlal.s16 qdd     (the kinds of its registers)
//   vld1.8 {d0, d1}, [r0]!         vld1.8 2          (the length of its list)
//   vld1.16 {d0[], d1[]}, [r0]     vld1.16 2 all     (or "lane")
//
// Its values are the registers and the flags. An address register that steps is taken to be ready
// for the next access.
std::vector<model::Instruction> DecodeArm(std::string_view disassembly);

}  // namespace slotbench::qemu
