// A QEMU plugin that profiles the machine code which really runs between a runner's two marks.

#include <dlfcn.h>

#include <cstdlib>
#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "targets/message.h"
#include "targets/qemu/arm_decoder.h"
#include "targets/qemu/plugin_api.h"
#include "targets/qemu/region.h"

namespace slotbench::qemu {
namespace {

struct TranslatedBlock {
  std::string function;
  std::vector<std::string> disassembly;
  uint64_t count = 0;
};

// QEMU keeps pointers to the blocks, so they must not move.
std::deque<TranslatedBlock>& Blocks() {
  static std::deque<TranslatedBlock> blocks;
  return blocks;
}

void OnExecute(unsigned /*cpu*/, void* block) { ++static_cast<TranslatedBlock*>(block)->count; }

void OnTranslate(uint64_t /*id*/, qemu_plugin_tb* translation) {
  TranslatedBlock& block = Blocks().emplace_back();
  const char* symbol = qemu_plugin_insn_symbol(qemu_plugin_tb_get_insn(translation, 0));
  if (symbol != nullptr) block.function = symbol;
  for (size_t i = 0; i < qemu_plugin_tb_n_insns(translation); ++i) {
    const std::unique_ptr<char, decltype(&std::free)> text(
        qemu_plugin_insn_disas(qemu_plugin_tb_get_insn(translation, i)), std::free);
    block.disassembly.emplace_back(text.get());
  }
  qemu_plugin_register_vcpu_tb_exec_cb(translation, OnExecute, 0, &block);
}

void SendProfile() {
  std::vector<JsonObject> blocks;
  for (const TranslatedBlock& block : Blocks()) {
    if (block.count == 0) continue;
    std::vector<JsonObject> instructions;
    instructions.reserve(block.disassembly.size());
    for (const std::string& text : block.disassembly) {
      instructions.push_back(JsonObject().Set("operation", DecodeArm(text).operation));
    }
    blocks.push_back(JsonObject()
                         .Set("function", block.function)
                         .Set("count", block.count)
                         .Set("instructions", instructions));
  }
  Send("profile", JsonObject().Set("blocks", blocks));
}

void OnSystemCall(uint64_t /*id*/, unsigned /*cpu*/, int64_t /*number*/, uint64_t mark, uint64_t,
                  uint64_t, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t) {
  if (mark == kBeginRegion) {
    for (TranslatedBlock& block : Blocks()) block.count = 0;
  } else if (mark == kEndRegion) {
    SendProfile();
  }
}

}  // namespace
}  // namespace slotbench::qemu

// NOLINTBEGIN(readability-identifier-naming): QEMU looks these names up.
extern "C" {

// QEMU 9 refuses version 1, and earlier releases refuse version 2, which brought scoreboards.
[[gnu::visibility("default")]] int qemu_plugin_version =
    dlsym(RTLD_DEFAULT, "qemu_plugin_scoreboard_new") != nullptr ? 2 : 1;

[[gnu::visibility("default")]] int qemu_plugin_install(uint64_t id, const qemu_info_t* /*info*/,
                                                       int /*argc*/, char** /*argv*/) {
  qemu_plugin_register_vcpu_tb_trans_cb(id, slotbench::qemu::OnTranslate);
  qemu_plugin_register_vcpu_syscall_cb(id, slotbench::qemu::OnSystemCall);
  return 0;
}
}
// NOLINTEND(readability-identifier-naming)
