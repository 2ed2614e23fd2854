#pragma once

#include <string_view>
#include <vector>

#include "cycle_model/profile.h"

namespace slotbench::qemu {

// Turns the AT&T text of an x86 instruction into instructions of the profile. A memory operand
// is one of its own, joined to the rest. Registers are left out, since only bounds are modelled.
//
//   vpaddw 0x20(%rax), %ymm1, %ymm2      load.vector, then vpaddw m
//   vmovdqu %ymm2, (%rax)                move, then store.vector
//   addq $1, (%rdi)                      load.scalar, addq m, store.scalar
std::vector<model::Instruction> DecodeX86(std::string_view disassembly);

}  // namespace slotbench::qemu
