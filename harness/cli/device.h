// Running on a Linux board, through the user's own ssh.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/cli/suite.h"

namespace slotbench::cli {

struct DeviceOptions {
  std::string url;  // Empty for this machine.
  std::vector<std::string> ssh_options;
  std::string directory;
};

// What goes before the remote command. Throws a UsageError for a URL that is not plainly a user, a
// host and a port.
std::vector<std::string> SshCommand(const DeviceOptions& options);

// Makes the named targets run on the device. If there are none, names the one that its userland
// runs. Throws if the device cannot be reached.
void MoveToDevice(const DeviceOptions& options, std::optional<double> timeout_seconds, Suite& suite,
                  std::vector<std::string>& named_targets);

}  // namespace slotbench::cli
