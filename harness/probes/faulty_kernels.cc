// Each variant but `good` is wrong in its own way.

#include <slotbench/benchmark.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <memory>

namespace slotbench {
namespace {

using In = ImageView<const uint8_t>;
using Out = ImageView<uint8_t>;

void Invert(In in, Out out) {
  for (int y = 0; y < out.height; ++y) {
    for (int x = 0; x < out.width; ++x) out.At(x, y) = static_cast<uint8_t>(~in.At(x, y));
  }
}

void Touch(const volatile uint8_t& pixel) { [[maybe_unused]] const uint8_t value = pixel; }

char* volatile null = nullptr;

[[gnu::noinline]] void Recurse(const volatile uint8_t* above) {
  const volatile uint8_t here = 0;
  if (above != &here) Recurse(&here);
  Touch(here);
}

const Kernel kInvert("invert", [](Case& c) {
  const In in = c.Image();
  const Out out = c.Output<uint8_t>("out", in.width, in.height);
  const int last_x = in.width - 1;
  const int last_y = in.height - 1;
  const auto add = [&](const char* name, const auto& then) {
    c.Variant(name, [=] {
      Invert(in, out);
      then();
    });
  };
  c.Reference([=] { Invert(in, out); });
  add("last-pixel", [=] { out.At(last_x, last_y) ^= 1; });
  add("writes-beyond", [=] { out.At(in.width, 0) = 0; });
  add("writes-input", [=] { const_cast<uint8_t&>(in.At(0, 0)) ^= 1; });
  add("reads-after", [=] { Touch(in.At(in.width, last_y)); });
  add("reads-before", [=] { Touch(in.At(-1, 0)); });
  add("white-only", [=] { out.At(0, 0) ^= static_cast<uint8_t>(in.At(0, 0) == 255); });
  add("unaligned-only",
      [=] { out.At(0, 0) ^= static_cast<uint8_t>(reinterpret_cast<uintptr_t>(in.data) & 1); });
  add("second-call",
      [=, calls = std::make_shared<int>()] { out.At(0, 0) ^= static_cast<uint8_t>(++*calls > 1); });
  add("aborts", [] { std::abort(); });
  add("writes-to-null", [] { null[8] = 0; });
  add("traps", [] { __builtin_trap(); });
  add("recurses", [] { Recurse(nullptr); });
  add("hangs", [=] {
    for (;;) Touch(in.At(0, 0));
  });
  add("chatters", [] { std::fputs(".", stdout); });
  c.Variant("skips-a-row", [=] { Invert(in, out.Crop(0, 0, out.width, last_y)); });
  c.Variant("ignores-stride", [=] { Invert({in.data, in.width, in.height, in.width}, out); });
  add("good", [] {});
});

const Kernel kBrokenReference("broken_reference", [](Case& c) {
  const Out out = c.Output<uint8_t>("out", 1, 1);
  c.Reference([] { std::abort(); });
  c.Variant("tuned", [=] { out.At(0, 0) = 1; });
});

// It passes only if every view keeps the promises of its layout and range.
const Kernel kPromises("promises", [](Case& c) {
  const auto in =
      c.Input<int16_t>("in", c.width(), c.height(), {-3, 5}, {.halo = 2, .alignment = 32});
  const Out kept = c.Output<uint8_t>("kept", 1, 1);
  c.Reference([=] { kept.At(0, 0) = 1; });
  c.Variant("tuned", [=] {
    bool all = true;
    for (int y = -2; y < in.height + 2; ++y) {
      all = all && reinterpret_cast<uintptr_t>(in.Row(y)) % 32 == 0;
      for (int x = -2; x < in.width + 2; ++x) all = all && in.At(x, y) >= -3 && in.At(x, y) <= 5;
    }
    kept.At(0, 0) = static_cast<uint8_t>(all);
  });
});

// Not wrong, but slow if its environment says so.
const Kernel kPaced("paced", [](Case& c) {
  const In in = c.Input<uint8_t>("in", 256, 16);
  const Out out = c.Output<uint8_t>("out", 256, 16);
  const int repeats = std::getenv("SLOTBENCH_PROBE_DAWDLES") != nullptr ? 10 : 1;
  c.Reference([=] { Invert(in, out); });
  c.Variant("good", [=] {
    for (int i = 0; i < repeats; ++i) {
      Invert(in, out);
      Touch(out.At(0, 0));
    }
  });
});

// Those named `near-` are within the tolerance.
const Kernel kFloats("floats", [](Case& c) {
  const auto out = c.OutputWithin<float>({.absolute = 1e-9, .ulps = 2}, "out", 4, 1);
  const auto write = [=](float first, float second, float third, float fourth) {
    return [=] { std::ranges::copy(std::array{first, second, third, fourth}, out.data); };
  };
  constexpr float kUlp = 0x1p-23F;
  c.Reference(write(1, 0, NAN, INFINITY));
  c.Variant("near-ulps", write(1 + 2 * kUlp, -0.0F, -NAN, INFINITY));
  c.Variant("near-absolute", write(1, -9e-10F, NAN, INFINITY));
  c.Variant("far-ulps", write(1 + 3 * kUlp, 0, NAN, INFINITY));
  c.Variant("far-absolute", write(1, 2e-9F, NAN, INFINITY));
  c.Variant("far-nan", write(NAN, 0, NAN, INFINITY));
  c.Variant("far-finite", write(1, 0, NAN, std::numeric_limits<float>::max()));
  c.Variant("far-unwritten", [=] {
    std::ranges::copy(std::array{1.0F, 0.0F}, out.data);
    out.At(3, 0) = INFINITY;
  });
  c.Variant("far-beyond", [=] {
    write(1 + kUlp, 0, NAN, INFINITY)();
    out.At(4, 0) = 0;
  });
});

}  // namespace
}  // namespace slotbench
