#pragma once

#include <map>
#include <string>

namespace slotbench::validation {

struct HexagonLoop {
  int packets = 0;   // In the code that clang emits.
  int interval = 0;  // That its pipeliner found, before registers were allocated.
};

// Has clang compile `source`, each of whose functions has one loop, for Hexagon.
std::map<std::string, HexagonLoop> CompileForHexagon(const std::string& source);

}  // namespace slotbench::validation
