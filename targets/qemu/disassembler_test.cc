#include "targets/qemu/disassembler.h"

#include <doctest/doctest.h>

#include <array>

namespace slotbench::qemu {
namespace {

TEST_CASE("Thumb's NEON is decoded, for the instructions that QEMU leaves to LLVM") {
  std::array<uint8_t, 4> bytes{0xE3, 0xF9, 0xCF, 0xD4};
  CHECK(Disassemble(Encoding::kThumb, bytes) == "vld1.16 {d29[3]}, [r3]");
}

}  // namespace
}  // namespace slotbench::qemu
