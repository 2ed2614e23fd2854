#include "harness/validation/hexagon.h"

#include <algorithm>
#include <regex>
#include <stdexcept>

#include "harness/cli/process.h"

namespace slotbench::validation {

namespace {

void Compile(const std::string& source, const std::vector<std::string>& output,
             const std::function<void(const std::string& line)>& on_line) {
  std::vector<std::string> command{
      "clang-19",       "--target=hexagon",  "-mv66", "-mhvx", "-mhvx-length=64b", "-O2",
      "-ffreestanding", "-fno-unroll-loops", "-S",    source};
  command.insert(command.end(), output.begin(), output.end());
  constexpr double kPatienceSeconds = 120;
  const auto failure = cli::RunProcess(command, "", kPatienceSeconds, [&](std::string_view line) {
    on_line(std::string(line.substr(0, line.find("//"))));
    return true;
  });
  if (failure) throw std::runtime_error("clang for Hexagon: " + failure->reason);
}

void CountPackets(const std::string& source, std::map<std::string, HexagonLoop>& loops) {
  static const std::regex kLabel(R"(^([.\w]+):)");
  static const std::regex kLoopStart(R"(loop0\(([.\w]+),)");
  std::map<std::string, int> packets_before;  // By label.
  std::string function;
  std::string loop_start;
  int count = 0;
  Compile(source, {"-o", "-"}, [&](const std::string& line) {
    std::smatch match;
    if (std::regex_search(line, match, kLabel)) {
      packets_before[match[1]] = count;
      if (!line.starts_with('.')) function = match[1];
    }
    if (std::regex_search(line, match, kLoopStart)) loop_start = match[1];
    count += static_cast<int>(std::ranges::count(line, '}'));
    if (line.find(":endloop0") != std::string::npos)
      loops[function].packets = count - packets_before.at(loop_start);
  });
}

void ReadIntervals(const std::string& source, std::map<std::string, HexagonLoop>& loops) {
  static const std::regex kFunction(R"(^Function: +(\w+))");
  static const std::regex kInterval(R"(- II: +'(\d+)')");
  std::string function;
  Compile(
      source,
      {"-o", "/dev/null", "-foptimization-record-passes=pipeliner", "-foptimization-record-file=-"},
      [&](const std::string& line) {
        std::smatch match;
        if (std::regex_search(line, match, kFunction)) function = match[1];
        if (std::regex_search(line, match, kInterval))
          loops[function].interval = std::stoi(match[1]);
      });
}

}  // namespace

std::map<std::string, HexagonLoop> CompileForHexagon(const std::string& source) {
  std::map<std::string, HexagonLoop> loops;
  CountPackets(source, loops);
  ReadIntervals(source, loops);
  return loops;
}

}  // namespace slotbench::validation
