#pragma once

#include <array>
#include <cstdint>
#include <cstdio>
#include <string>
#include <utility>

namespace slotbench {

// The name of a core, from the fields of its main ID register. In lower case, it is the name of the
// core's machine file, where there is one.
inline std::string ArmCoreName(unsigned implementer, unsigned part) {
  constexpr unsigned kArm = 0x41;
  constexpr std::array<std::pair<unsigned, int>, 15> kCortexA{{{0xC05, 5},
                                                               {0xC07, 7},
                                                               {0xC08, 8},
                                                               {0xC09, 9},
                                                               {0xC0E, 17},
                                                               {0xC0F, 15},
                                                               {0xD03, 53},
                                                               {0xD04, 35},
                                                               {0xD05, 55},
                                                               {0xD07, 57},
                                                               {0xD08, 72},
                                                               {0xD09, 73},
                                                               {0xD0A, 75},
                                                               {0xD0B, 76},
                                                               {0xD41, 78}}};
  for (const auto& [known, number] : kCortexA) {
    if (implementer == kArm && part == known) return "Cortex-A" + std::to_string(number);
  }
  std::array<char, 48> name{};
  std::snprintf(name.data(), name.size(), "Arm core %#x of implementer %#x", part, implementer);
  return name.data();
}

}  // namespace slotbench
