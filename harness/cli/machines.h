#pragma once

#include <string>
#include <vector>

#include "cycle_model/machine.h"
#include "harness/cli/suite.h"

namespace slotbench::cli {

// The machines that cost each target's profiles: those of --machine that run its code, or else its
// own.
class Machines {
 public:
  explicit Machines(const std::vector<std::string>& names);

  // The targets that the named machines need, if `named_targets` is empty; otherwise those, which
  // must serve every machine.
  std::vector<std::string> TargetsFor(const Suite& suite,
                                      const std::vector<std::string>& named_targets) const;

  // A device has no machine of its own, but the shipped one that is named after its `processor`.
  std::vector<model::Machine> For(const Target& target, const std::string& processor = "") const;

 private:
  std::vector<model::Machine> named_;
};

}  // namespace slotbench::cli
