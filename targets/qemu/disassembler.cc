#include "targets/qemu/disassembler.h"

#include <llvm-c/Disassembler.h>
#include <llvm-c/Target.h>

#include <array>
#include <sstream>

namespace slotbench::qemu {
namespace {

LLVMDisasmContextRef Open(const char* triple, const char* cpu, const char* features = "") {
  LLVMInitializeAllTargetInfos();
  LLVMInitializeAllTargetMCs();
  LLVMInitializeAllDisassemblers();
  return LLVMCreateDisasmCPUFeatures(triple, cpu, features, nullptr, 0, nullptr, nullptr);
}

}  // namespace

std::string Disassemble(Encoding encoding, std::span<uint8_t> bytes) {
  // To LLVM, the name of a 32-bit Arm core does not imply its NEON.
  static const std::array kContexts{
      Open("x86_64-linux-gnu", ""),
      Open("thumbv7-linux-gnueabihf", "cortex-a8", "+neon,+vfp4,+hwdiv"),
      Open("aarch64-linux-gnu", "cortex-a53")};
  std::array<char, 256> text{};
  LLVMDisasmInstruction(kContexts[static_cast<size_t>(encoding)], bytes.data(), bytes.size(), 0,
                        text.data(), text.size());
  std::istringstream words(text.data());
  std::string spaced;
  for (std::string word; words >> word;) spaced += (spaced.empty() ? "" : " ") + word;
  return spaced;
}

}  // namespace slotbench::qemu
