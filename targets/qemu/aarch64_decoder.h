#pragma once

#include <string_view>
#include <vector>

#include "cycle_model/profile.h"

namespace slotbench::qemu {

// Turns LLVM's disassembly of a 64-bit Arm instruction into an instruction of the profile. The
// names follow those of arm_decoder.h, so that one machine file can serve both.
//
//   add x0, x1, x2                     core.integer      (also core.load, core.divide, ...)
//   ldp x29, x30, [sp], #16            core.multiple 2
//   umlal v0.8h, v1.8b, v2.8b          simd.umlal qdd    (128 bits, 64, or s for fewer; r is core)
//   ld2 { v0.16b, v1.16b }, [x0]       simd.ld2 4        (how many times it moves 64 bits)
//   ld1 { v0.s }[1], [x0]              simd.ld1 1 lane   (or "all")
std::vector<model::Instruction> DecodeAarch64(std::string_view disassembly);

}  // namespace slotbench::qemu
