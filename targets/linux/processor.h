// What Linux says of a core. `root` goes before /proc and /sys, and is empty except in tests.
#pragma once

#include <string>
#include <vector>

namespace slotbench::platform {

// Such as "Cortex-A53". These three give an empty string or 0 where Linux does not say.
std::string CoreName(const std::string& root, int core);
std::string Governor(const std::string& root, int core);
double ReportedHertz(const std::string& root, int core);

// The first of the fastest `cores`, which matters where they are of two kinds.
int FastestCore(const std::string& root, const std::vector<int>& cores);

}  // namespace slotbench::platform
