#include <doctest/doctest.h>

#include <algorithm>
#include <list>
#include <map>
#include <random>

#include "targets/message.h"
#include "targets/qemu/aarch64_decoder.h"
#include "targets/qemu/arm_decoder.h"
#include "targets/qemu/basic_blocks.h"
#include "targets/qemu/x86_decoder.h"
#include "targets/reuse.h"

namespace slotbench {
namespace {

TEST_CASE("a message keeps any text as text") {
  CHECK(JsonObject().Set("a\"", "\\\n").Set("b", std::vector{1, 2}).Set("c", true).text() ==
        R"({"a\u0022":"\u005c\u000a","b":[1,2],"c":true})");
}

TEST_CASE("Arm instructions are named for the machine file") {
  const auto name = [](const char* text) { return qemu::DecodeArm(text)[0].operation; };
  CHECK(name("subs r8, r8, #2") == "core.integer");
  CHECK(name("bic r0, r1, #3") == "core.integer");
  CHECK(name("bls #0x1234") == "core.branch");
  CHECK(name("ldrb.w r0, [sb, #4]") == "core.load");
  CHECK(name("smull r0, r1, r2, r3") == "core.multiply");
  CHECK(name("push {r4, r5, fp, lr}") == "core.multiple 4");
  CHECK(name("vmlal.s16 q8, d0, d1") == "vmlal.s16 qdd");
  CHECK(name("vmov.32 r0, d16[1]") == "vmov.32 rd");
  CHECK(name("vld2.16 {d20, d21, d22, d23}, [r4]!") == "vld2.16 4");
  CHECK(name("vld1.16 {d12[], d13[]}, [r3:0x10]!") == "vld1.16 2 all");
  CHECK(name("vst1.8 {d0[3]}, [r0]") == "vst1.8 1 lane");
}

TEST_CASE("an Arm instruction reads and writes its registers, with d0 at 32") {
  using Values = std::vector<int>;
  const auto check = [](const char* text, Values reads, Values writes) {
    INFO(text);
    model::Instruction instruction = qemu::DecodeArm(text)[0];
    std::ranges::sort(instruction.reads);
    std::ranges::sort(instruction.writes);
    CHECK(instruction.reads == reads);
    CHECK(instruction.writes == writes);
  };
  check("subs r8, sb, #2", {9}, {8, 16});
  check("movne r0, r1", {1, 16}, {0});
  check("str r0, [r1, r2]", {0, 1, 2}, {});
  check("vld1.8 {d2, d3}, [r4]!", {4}, {34, 35});
  check("vpadal.u8 q0, q1", {32, 33, 34, 35}, {32, 33});
  check("vmov r0, r1, d5", {37}, {0, 1});
}

TEST_CASE(
    "a 64-bit Arm instruction has its name and its registers, with flags at 32 and v0 at 64") {
  using Values = std::vector<int>;
  const auto check = [](const char* text, const char* name, Values reads, Values writes) {
    INFO(text);
    const model::Instruction instruction = qemu::DecodeAarch64(text)[0];
    CHECK(instruction.operation == name);
    CHECK(instruction.reads == reads);
    CHECK(instruction.writes == writes);
  };
  check("subs x8, x9, #2", "core.integer", {9}, {8, 32});
  check("csel w0, w1, wzr, lt", "core.integer", {1, 32}, {0});
  check("adds xzr, x1, x2", "core.integer", {1, 2}, {32});
  check("b.ne #-32", "core.branch", {}, {});
  check("bic x0, x1, x2", "core.integer", {1, 2}, {0});
  check("umaddl x0, w1, w2, x3", "core.multiply", {1, 2, 3}, {0});
  check("sdiv w0, w1, w2", "core.divide", {1, 2}, {0});
  check("ldp x29, x30, [sp], #16", "core.multiple 2", {31}, {29, 30});
  check("strb w1, [x2, x3]", "core.store", {1, 2, 3}, {});
  check("ldp q0, q1, [x2, #-16]", "simd.ldp 4", {2}, {64, 65});
  check("ldur d3, [x2, #1]", "simd.ldur 1", {2}, {67});
  check("ld3 { v0.16b, v1.16b, v2.16b }, [x4], x5", "simd.ld3 6", {4, 5}, {64, 65, 66});
  check("ld1 { v0.s }[1], [x4]", "simd.ld1 1 lane", {64, 4}, {64});
  check("ld1r { v1.8h }, [x4]", "simd.ld1r 1 all", {4}, {65});
  check("uadalp v0.8h, v1.16b", "simd.uadalp qq", {64, 65}, {64});
  check("rshrn2 v0.16b, v1.8h, #2", "simd.rshrn2 qq", {64, 65}, {64});
  check("trn2 v0.8b, v1.8b, v2.8b", "simd.trn2 ddd", {65, 66}, {64});
  check("umov w0, v1.h[3]", "simd.umov rd", {65}, {0});
  check("fcmp s0, s1", "simd.fcmp ss", {64, 65}, {32});
  check("", "undecoded", {}, {});
}

TEST_CASE("an x86 instruction is split from its memory operands") {
  const auto parts = [](const char* text) {
    std::string names;
    for (const model::Instruction& part : qemu::DecodeX86(text)) names += part.operation + ';';
    return names;
  };
  CHECK(parts("vpaddw 32(%rax), %ymm1, %ymm2") == "load.vector;vpaddw m;");
  CHECK(parts("vmovdqu %ymm2, (%rax)") == "move;store.vector;");
  CHECK(parts("addq $1, (%rdi)") == "load.scalar;addq m;store.scalar;");
  CHECK(parts("cmpl $1, (%rdi)") == "load.scalar;cmpl m;");
  CHECK(parts("leaq 8(%rax), %rbx") == "leaq;");
  CHECK(parts("vpxor %xmm1, %xmm1, %xmm1") == "move;");
}

TEST_CASE("a loop that QEMU enters from above and cuts at a page is one basic block") {
  // 0: set-up; 4, 8 | 12: the loop, which runs 5 times; 16: after it.
  std::deque<qemu::TranslationBlock> cut(4);
  const auto define = [&](int i, const std::vector<uint64_t>& addresses, uint64_t count) {
    for (const uint64_t address : addresses) cut[i].instructions.push_back({address, 4, ""});
    cut[i].count = count;
  };
  define(0, {0, 4, 8}, 1);
  define(1, {12}, 5);
  define(2, {4, 8}, 4);
  define(3, {16}, 1);
  cut[1].predecessors = {{&cut[0], 1}, {&cut[2], 4}};
  cut[2].predecessors = {{&cut[1], 4}};
  cut[3].predecessors = {{&cut[1], 1}};
  const std::vector<qemu::BasicBlock> blocks = qemu::FindBasicBlocks(cut);
  REQUIRE(blocks.size() == 3);
  CHECK(blocks[1].instructions.size() == 3);
  CHECK(blocks[1].count == 5);
  CHECK(blocks[1].predecessors == std::map<size_t, uint64_t>{{0, 1}, {1, 4}});
}

// The plain way: a list of lines in the order of use.
model::Reuse Simulate(const std::vector<std::pair<uint64_t, bool>>& accesses, size_t lines) {
  model::Reuse traffic;
  std::list<uint64_t> store;
  std::map<uint64_t, bool> dirty;  // Of every line that was ever written.
  for (const auto& [line, write] : accesses) {
    const bool hit = store.remove(line) > 0;
    traffic.reads += static_cast<uint64_t>(!hit && !write);
    traffic.rereads += static_cast<uint64_t>(!hit && !write && dirty.contains(line));
    if (write) dirty[line] = true;
    store.push_front(line);
    if (store.size() <= lines) continue;
    if (dirty.contains(store.back()))
      traffic.write_backs += static_cast<uint64_t>(std::exchange(dirty[store.back()], false));
    store.pop_back();
  }
  for (const auto& [line, still] : dirty) traffic.write_backs += static_cast<uint64_t>(still);
  return traffic;
}

TEST_CASE("one pass of reuse distances gives the traffic of a store of any size") {
  std::mt19937 random(1);
  std::vector<std::pair<uint64_t, bool>> accesses(
      150'000);  // Enough for the times to be renumbered.
  ReuseTracker tracker;
  for (auto& [line, write] : accesses) {
    line = random() % (1 + random() % 200);
    write = random() % 4 == 0;
    tracker.Touch(line * 64 + 60, 4, write);
  }
  for (const int kilobytes : {1, 3, 10}) {
    model::Reuse total;
    for (const model::Reuse& reuse : tracker.Finish()) {
      if (reuse.kilobytes < kilobytes) continue;
      total.reads += reuse.reads;
      total.rereads += reuse.rereads;
      total.write_backs += reuse.write_backs;
    }
    const model::Reuse wanted = Simulate(accesses, 16 * kilobytes);
    CHECK(total.reads == wanted.reads);
    CHECK(total.rereads == wanted.rereads);
    CHECK(total.write_backs == wanted.write_backs);
  }
}

}  // namespace
}  // namespace slotbench
