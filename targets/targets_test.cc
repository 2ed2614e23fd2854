#include <doctest/doctest.h>

#include "targets/host/clock.h"
#include "targets/message.h"
#include "targets/qemu/arm_decoder.h"

namespace slotbench {
namespace {

TEST_CASE("a counter is trusted only if it counts about as fast as a core") {
  CHECK_FALSE(platform::CountsCycles([] { return std::nullopt; }));
  CHECK_FALSE(platform::CountsCycles([] { return 42; }));
  uint64_t count = 0;
  CHECK_FALSE(platform::CountsCycles([&] { return count += 1920; }));  // 0.1 ms at 19.2 MHz
  CHECK(platform::CountsCycles([&] { return count += 400'000; }));
}

TEST_CASE("a message keeps any text as text") {
  CHECK(JsonObject().Set("a\"", "\\\n").Set("b", std::vector{1, 2}).Set("c", true).text() ==
        R"({"a\u0022":"\u005c\u000a","b":[1,2],"c":true})");
}

TEST_CASE("Arm instructions are named for the machine file") {
  const auto name = [](const char* text) { return qemu::DecodeArm(text).operation; };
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

}  // namespace
}  // namespace slotbench
