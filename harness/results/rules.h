// What a project allows its rows; docs/gate.md describes the file.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "harness/results/row.h"

namespace slotbench::results {

struct Allowance {
  std::optional<double> threshold_percent;
  // Changes that were meant. They name a figure, so that they excuse nothing later.
  std::optional<double> cycles;
  std::optional<double> instructions;
  bool removal = false;
  std::string reason;
};

class Rules {
 public:
  Rules() = default;
  explicit Rules(const std::filesystem::path& file);

  // Of all the rules that match, a later one overriding an earlier.
  Allowance For(const Row& row) const;

 private:
  struct Rule {
    std::string kernel;  // All four are shell patterns.
    std::string variant;
    std::string target;
    std::string machine;
    Allowance allowance;
  };

  std::vector<Rule> rules_;
};

}  // namespace slotbench::results
