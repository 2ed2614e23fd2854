// Loops small enough to count on paper; counts_test.cc has the counts. Each runs `steps` times.

#include <slotbench/benchmark.h>

#include <cmath>
#include <cstring>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace slotbench {
namespace {
namespace hn = hwy::HWY_NAMESPACE;

constexpr std::ptrdiff_t kStepBytes = 64;
using Bytes = hn::CappedTag<uint8_t, kStepBytes>;
using Words = hn::Repartition<uint16_t, Bytes>;
constexpr auto kVectorBytes = static_cast<std::ptrdiff_t>(Bytes().MaxBytes());

using Loop = void (*)(const uint8_t* a, const uint8_t* b, uint8_t* out, std::ptrdiff_t bytes);

HWY_NOINLINE void AddVectors(const uint8_t* HWY_RESTRICT a, const uint8_t* HWY_RESTRICT b,
                             uint8_t* HWY_RESTRICT out, std::ptrdiff_t bytes) {
  for (std::ptrdiff_t i = 0; i < bytes; i += kVectorBytes) {
    hn::StoreU(hn::Add(hn::LoadU(Bytes(), a + i), hn::LoadU(Bytes(), b + i)), Bytes(), out + i);
  }
}

HWY_NOINLINE void AddReversed(const uint8_t* HWY_RESTRICT a, const uint8_t* HWY_RESTRICT b,
                              uint8_t* HWY_RESTRICT out, std::ptrdiff_t bytes) {
  for (std::ptrdiff_t i = 0; i < bytes; i += kVectorBytes) {
    const auto sum = hn::Add(hn::LoadU(Bytes(), a + i), hn::LoadU(Bytes(), b + i));
    hn::StoreU(hn::Reverse8(Bytes(), sum), Bytes(), out + i);
  }
}

// The factor is written inside the loop, but is the same in every step.
HWY_NOINLINE void ScaleAndReduce(const uint8_t* HWY_RESTRICT a, const uint8_t* HWY_RESTRICT b,
                                 uint8_t* HWY_RESTRICT out, std::ptrdiff_t bytes) {
  for (std::ptrdiff_t i = 0; i < bytes; i += kVectorBytes) {
    const auto factor = hn::Add(hn::Set(Words(), b[0]), hn::Set(Words(), 1));
    const auto wide = hn::PromoteUpperTo(Words(), hn::LoadU(Bytes(), a + i + 1));
    const auto least = hn::MinOfLanes(Words(), hn::Mul(wide, factor));
    hn::StoreU(hn::BitCast(Bytes(), least), Bytes(), out + i);
  }
}

HWY_NOINLINE void PlainCode(const uint8_t* HWY_RESTRICT a, const uint8_t* HWY_RESTRICT b,
                            uint8_t* HWY_RESTRICT out, std::ptrdiff_t bytes) {
  for (std::ptrdiff_t i = 0; i < bytes; ++i) out[i] = static_cast<uint8_t>((a[i] * b[i]) ^ 5);
}

HWY_NOINLINE void CopyBytes(const uint8_t* a, const uint8_t* /*b*/, uint8_t* out,
                            std::ptrdiff_t bytes) {
  std::memcpy(out, a, static_cast<size_t>(bytes));
}

HWY_NOINLINE void CallLibrary(const uint8_t* a, const uint8_t* /*b*/, uint8_t* out,
                              std::ptrdiff_t bytes) {
  for (std::ptrdiff_t i = 0; i < bytes; ++i) out[i] = static_cast<uint8_t>(std::cbrt(a[i]));
}

HWY_NOINLINE void CallThroughPointer(const uint8_t* a, const uint8_t* /*b*/, uint8_t* out,
                                     std::ptrdiff_t bytes) {
  void* (*volatile copy)(void*, const void*, size_t) = std::memcpy;
  copy(out, a, static_cast<size_t>(bytes));
}

// Only the counts matter here, so each loop is its own reference.
template <Loop kLoop>
void Declare(Case& c) {
  const int bytes = c.Parameter("steps", {16, 1, 4096}) * int{kStepBytes};
  const uint8_t* a = c.Input<uint8_t>("a", bytes + 1, 1).data;
  const uint8_t* b = c.Input<uint8_t>("b", bytes, 1).data;
  uint8_t* out = c.Output<uint8_t>("out", bytes, 1).data;
  c.Work("call", 1);
  c.Reference([=] { kLoop(a, b, out, bytes); });
}

const Kernel kAdd("add_vectors", Declare<AddVectors>);
const Kernel kReversed("add_reversed", Declare<AddReversed>);
const Kernel kScale("scale_and_reduce", Declare<ScaleAndReduce>);
const Kernel kPlain("plain_code", Declare<PlainCode>);
const Kernel kCopy("copy_bytes", Declare<CopyBytes>);
const Kernel kLibrary("call_library", Declare<CallLibrary>);
const Kernel kPointer("call_through_pointer", Declare<CallThroughPointer>);

#if HWY_ARCH_ARM_V7
HWY_NOINLINE void KnownInstructions(const uint8_t* a, const uint8_t* /*b*/, uint8_t* out,
                                    std::ptrdiff_t bytes) {
  asm volatile(
      "1: vld1.8 {d0, d1}, [%0]!\n"
      "   vrev64.8 q0, q0\n"
      "   vmul.i8 q1, q0, q0\n"
      "   vadd.i8 q0, q0, q1\n"
      "   vst1.8 {d0, d1}, [%1]!\n"
      "   subs %2, %2, #16\n"
      "   bne 1b\n"
      : "+r"(a), "+r"(out), "+r"(bytes)
      :
      : "q0", "q1", "cc", "memory");
}

const Kernel kKnown("known_instructions", Declare<KnownInstructions>);
#endif

}  // namespace
}  // namespace slotbench
HWY_AFTER_NAMESPACE();
