// Chooses among the instruction sets that Highway compiled in.

#include <algorithm>
#include <array>

#include "targets/platform.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "targets/host/dispatch.cc"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

namespace slotbench::HWY_NAMESPACE {
namespace {

int64_t RunningTarget() { return HWY_TARGET; }

}  // namespace
}  // namespace slotbench::HWY_NAMESPACE

#if HWY_ONCE
namespace slotbench {
namespace {

struct Level {
  std::string_view name;
  int64_t targets;
};

// In Highway's numbering, better targets have lower bits.
constexpr std::array kLevels{Level{"sse4", HWY_SSE4}, Level{"avx2", HWY_AVX2},
                             Level{"avx512", HWY_AVX3 | (HWY_AVX3 - 1)}};

}  // namespace

HWY_EXPORT(RunningTarget);

const char* platform::SelectInstructionSet(std::string_view level) {
  int64_t wanted = ~int64_t{HWY_SCALAR | HWY_EMU128};
  if (!level.empty()) {
    const auto* found = std::ranges::find(kLevels, level, &Level::name);
    wanted = found == kLevels.end() ? 0 : found->targets;
  }
  const int64_t usable = hwy::SupportedTargets() & HWY_TARGETS & wanted;
  if (usable == 0) return nullptr;
  hwy::DisableTargets(~usable);
  return hwy::TargetName(HWY_DYNAMIC_DISPATCH(RunningTarget)());
}

}  // namespace slotbench
#endif
