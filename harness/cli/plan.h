// Turns the names and settings that the user typed into work for runners, or into a UsageError.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "harness/cli/device.h"
#include "harness/cli/suite.h"

namespace slotbench::cli {

// The options that `run` and `check` share.
struct Selection {
  std::filesystem::path suite;  // Empty for the built-in one.
  std::vector<std::string> kernels;
  std::vector<std::string> variants;
  std::vector<std::string> targets;
  std::vector<std::string> settings;  // KEY=VALUE
  std::string size;                   // WxH
  std::optional<double> timeout_seconds;
  DeviceOptions device;
  std::string board;
  std::optional<int> core;
};

struct Size {
  int width;
  int height;
};

Size ParseSize(const std::string& text);

// One kernel on one target.
struct Job {
  Target target;
  std::string isa;
  KernelInfo kernel;  // With only the chosen variants.
  std::map<std::string, int> settings;

  std::vector<std::string> VariantNames() const;

  // The lines of a request that name the kernel and its settings.
  std::string Request() const;
};

struct Plan {
  Suite suite;
  std::vector<Job> jobs;                           // By kernel, then by target.
  std::map<std::string, std::string> compilers;    // By target.
  std::map<std::string, std::string> unavailable;  // Why, by target.
};

Suite OpenSuite(const std::filesystem::path& directory);

// The suite, with its targets moved to the device, board and core that were asked for. A device or
// a board chooses the target, if the selection names none.
Suite OpenPlacedSuite(Selection& selection);

Plan MakePlan(const Selection& selection, Suite placed);
Plan MakePlan(Selection selection);

}  // namespace slotbench::cli
