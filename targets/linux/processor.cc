#include "targets/linux/processor.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <map>

#include "targets/arm_cores.h"

namespace slotbench::platform {
namespace {

std::string CoreFile(const std::string& root, int core, const char* name) {
  std::string word;
  std::ifstream(root + "/sys/devices/system/cpu/cpu" + std::to_string(core) + '/' + name) >> word;
  return word;
}

unsigned Number(const std::string& text) {
  return static_cast<unsigned>(std::strtoul(text.c_str(), nullptr, 0));
}

// Old Arm kernels describe all the cores once, after the last; so any core's line is a default.
std::map<std::string, std::string> CpuInfo(const std::string& root, int core) {
  std::map<std::string, std::string> facts;
  std::ifstream file(root + "/proc/cpuinfo");
  bool wanted = false;
  for (std::string line; std::getline(file, line);) {
    const size_t colon = line.find(": ");
    if (colon == std::string::npos) continue;
    const std::string key = line.substr(0, line.find_last_not_of(" \t:", colon) + 1);
    const std::string value = line.substr(colon + 2);
    if (key == "processor") wanted = value == std::to_string(core);
    if (wanted || !facts.contains(key)) facts[key] = value;
  }
  return facts;
}

}  // namespace

std::string CoreName(const std::string& root, int core) {
  std::map<std::string, std::string> facts = CpuInfo(root, core);
  if (!facts.contains("CPU part")) return facts["model name"];
  return ArmCoreName(Number(facts["CPU implementer"]), Number(facts["CPU part"]));
}

std::string Governor(const std::string& root, int core) {
  return CoreFile(root, core, "cpufreq/scaling_governor");
}

double ReportedHertz(const std::string& root, int core) {
  return 1e3 * Number(CoreFile(root, core, "cpufreq/scaling_cur_freq"));
}

int FastestCore(const std::string& root, const std::vector<int>& cores) {
  // A little core can have the higher clock, so the scheduler's rating comes first.
  return std::ranges::max(cores, {}, [&](int core) {
    return std::pair(Number(CoreFile(root, core, "cpu_capacity")),
                     Number(CoreFile(root, core, "cpufreq/cpuinfo_max_freq")));
  });
}

}  // namespace slotbench::platform
