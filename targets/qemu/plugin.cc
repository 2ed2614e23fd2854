// A QEMU plugin that profiles the machine code which really runs between a runner's two marks.

#include <cxxabi.h>
#include <dlfcn.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <string_view>

#include "targets/qemu/aarch64_decoder.h"
#include "targets/qemu/arm_decoder.h"
#include "targets/qemu/disassembler.h"
#include "targets/qemu/hints.h"
#include "targets/qemu/plugin_api.h"
#include "targets/qemu/recorder.h"
#include "targets/qemu/region.h"
#include "targets/qemu/x86_decoder.h"

namespace slotbench::qemu {
namespace {

using OwnedText = std::unique_ptr<char, decltype(&std::free)>;

struct Guest {
  std::string_view name;  // QEMU's.
  Encoding encoding;
  Recorder::Decoder decode;
  bool caches_modelled;
};

constexpr std::array kGuests{Guest{"x86_64", Encoding::kX86, DecodeX86, false},
                             Guest{"arm", Encoding::kThumb, DecodeArm, true},
                             Guest{"aarch64", Encoding::kAarch64, DecodeAarch64, true}};

Recorder recorder;
const Guest* guest = nullptr;

void OnBeginHint(unsigned /*cpu*/, void* /*data*/) { recorder.Begin(); }
void OnEndHint(unsigned /*cpu*/, void* /*data*/) {
  Send("profile", recorder.End(guest->decode, 0));
}

void OnExecute(unsigned /*cpu*/, void* block) {
  recorder.Execute(*static_cast<Recorder::Block*>(block));
}

void OnAccess(unsigned /*cpu*/, uint32_t access, uint64_t address, void* /*data*/) {
  if (!recorder.recording()) return;
  recorder.Access(address, uint64_t{1} << qemu_plugin_mem_size_shift(access),
                  qemu_plugin_mem_is_store(access));
}

// Only QEMU knows whether Arm code is Thumb. But its disassembler lacks some of AVX2, and stops at
// each multiple of 1,024 bytes, which only x86 and Thumb instructions can lie across.
std::string TextOf(const qemu_plugin_insn* instruction) {
  const size_t size = qemu_plugin_insn_size(instruction);
  if (guest->name == "arm" && qemu_plugin_insn_vaddr(instruction) % 1024 + size <= 1024) {
    return OwnedText(qemu_plugin_insn_disas(instruction), std::free).get();
  }
  return Disassemble(guest->encoding,
                     {static_cast<uint8_t*>(qemu_plugin_insn_haddr(instruction)), size});
}

std::string Demangle(const char* symbol) {
  const OwnedText name(abi::__cxa_demangle(symbol, nullptr, nullptr, nullptr), std::free);
  return name ? name.get() : symbol;
}

void OnTranslate(uint64_t /*id*/, qemu_plugin_tb* translation) {
  constexpr int kNoRegisters = 0;
  constexpr int kReadsAndWrites = 3;
  Recorder::Block& block = recorder.AddBlock();
  const char* symbol = qemu_plugin_insn_symbol(qemu_plugin_tb_get_insn(translation, 0));
  if (symbol != nullptr) block.function = Demangle(symbol);
  for (size_t i = 0; i < qemu_plugin_tb_n_insns(translation); ++i) {
    qemu_plugin_insn* instruction = qemu_plugin_tb_get_insn(translation, i);
    // An x86 instruction that would cross into the next page starts a new block, and QEMU 7 leaves
    // its first bytes at the end of this one.
    MachineInstruction code{qemu_plugin_insn_vaddr(instruction), qemu_plugin_insn_size(instruction),
                            TextOf(instruction)};
    if (i > 0 && code.text.empty() && -(code.address + code.size) % 4096 < 8) break;
    if (code.text == SLOTBENCH_BEGIN_HINT || code.text == SLOTBENCH_END_HINT) {
      qemu_plugin_register_vcpu_insn_exec_cb(
          instruction, code.text == SLOTBENCH_BEGIN_HINT ? OnBeginHint : OnEndHint, kNoRegisters,
          nullptr);
    }
    block.instructions.push_back(std::move(code));
    if (guest->caches_modelled) {
      qemu_plugin_register_vcpu_mem_cb(instruction, OnAccess, kNoRegisters, kReadsAndWrites,
                                       nullptr);
    }
  }
  qemu_plugin_register_vcpu_tb_exec_cb(translation, OnExecute, kNoRegisters, &block);
}

void OnSystemCall(uint64_t /*id*/, unsigned /*cpu*/, int64_t /*number*/, uint64_t mark,
                  uint64_t bias, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t) {
  if (mark == kBeginRegion) recorder.Begin();
  if (mark == kEndRegion) Send("profile", recorder.End(guest->decode, bias));
}

}  // namespace
}  // namespace slotbench::qemu

// NOLINTBEGIN(readability-identifier-naming): QEMU looks these names up.
extern "C" {

// QEMU 9 refuses version 1, and earlier releases refuse version 2, which brought scoreboards.
[[gnu::visibility("default")]] int qemu_plugin_version =
    dlsym(RTLD_DEFAULT, "qemu_plugin_scoreboard_new") != nullptr ? 2 : 1;

[[gnu::visibility("default")]] int qemu_plugin_install(uint64_t id, const qemu_info_t* info,
                                                       int /*argc*/, char** /*argv*/) {
  using slotbench::qemu::guest, slotbench::qemu::Guest, slotbench::qemu::kGuests;
  guest = std::ranges::find(kGuests, info->target_name, &Guest::name);
  if (guest == kGuests.end()) return 1;
  qemu_plugin_register_vcpu_tb_trans_cb(id, slotbench::qemu::OnTranslate);
  qemu_plugin_register_vcpu_syscall_cb(id, slotbench::qemu::OnSystemCall);
  return 0;
}
}
// NOLINTEND(readability-identifier-naming)
