#pragma once

#include <functional>
#include <string>
#include <vector>

#include "harness/api/workspace.h"

namespace slotbench {

// One case of a kernel, whose variants are held to its reference. It announces each variant before
// running it, so that the command knows which to blame for a crash.
class Trial {
 public:
  // Declares the case, reports it, and runs the reference.
  Trial(const KernelSpec& kernel, const Scenario& scenario);

  // Those of the named variants that can run here. The others are reported as skipped.
  std::vector<const VariantSpec*> Select(const std::vector<std::string>& names, bool force) const;

  // Calls `run` on poisoned outputs, and reports whether they then match. False if they do not.
  bool Verify(const VariantSpec& variant, const std::function<void()>& run);

 private:
  Workspace workspace_;
};

}  // namespace slotbench
