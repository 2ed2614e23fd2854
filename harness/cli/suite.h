// A built suite: the manifest that slotbench_add_suite wrote, and the kernels that its runners
// hold.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "harness/cli/process.h"

namespace slotbench::cli {

struct Target;

// Runs a target's runner on a request. Returns what went wrong, if anything did.
using Launch = std::function<std::optional<std::string>(
    const Target&, std::string_view request, double patience_seconds, const LineReader& on_line)>;

std::optional<std::string> LaunchHere(const Target& target, std::string_view request,
                                      double patience_seconds, const LineReader& on_line);

struct Target {
  std::string name;
  std::string runner;                 // Its program.
  std::string portable;               // The one to send to a device, if there is one.
  std::vector<std::string> launcher;  // What goes before the runner on the command line.
  std::vector<std::string> profiler;  // The same, for a run that yields profiles.
  std::vector<std::string> needs;     // Files that the emulator may load for it.
  std::string board;                  // If the runner has no operating system, the one for QEMU.
  std::string level;                  // The instruction set to ask for.
  std::string code;                   // What its profiles are of; empty if it gives none.
  std::string machine;                // The shipped machine that costs them by default.
  bool timed = false;
  bool by_default = false;
  std::string unavailable;  // Why it was not built.

  Launch launch = LaunchHere;
  std::string device;  // Where it is timed, if not on this machine.

  // The same code, on this machine and under its profiler.
  Target Profiled() const;
};

struct Suite {
  std::string name;
  std::string commit;  // Of the suite's sources when it was built, if they are in git.
  std::vector<Target> targets;
  std::filesystem::path directory = {};
};

Suite ReadSuite(const std::filesystem::path& directory);

struct ParameterInfo {
  std::string name;
  int value = 0;
  int least = 0;
  int most = 0;
  int step = 1;

  std::string Range() const;
};

struct VariantInfo {
  std::string name;
  bool plain = false;
  bool peer = false;
  bool checked = true;
};

struct KernelInfo {
  std::string name;
  bool needs_pair = false;
  std::vector<ParameterInfo> parameters;
  std::vector<VariantInfo> variants;
};

// What a target's runner says of itself.
struct Catalogue {
  std::string unavailable;  // Why it cannot run; then there is nothing else.
  std::string isa;
  std::string compiler;
  std::vector<KernelInfo> kernels;
};

// The `command` "ready" leaves the kernels out.
Catalogue AskCatalogue(const Target& target, std::string_view command = "list");

}  // namespace slotbench::cli
