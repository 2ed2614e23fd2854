#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace slotbench::qemu {

enum class Encoding : uint8_t { kX86, kThumb, kAarch64 };

// One instruction, by LLVM, with single spaces between its words. Empty if the bytes are not one.
std::string Disassemble(Encoding encoding, std::span<uint8_t> bytes);

}  // namespace slotbench::qemu
