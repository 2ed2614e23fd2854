#pragma once

#include <cstdint>
#include <stdexcept>

namespace slotbench::cli {

enum class ExitStatus : uint8_t {
  kSuccess = 0,
  kWrongResult = 1,
  kBadUsage = 2,
  kTargetFailed = 3
};

// A wrong result is the gravest outcome, and is the one reported when there are several.
constexpr ExitStatus Worse(ExitStatus a, ExitStatus b) {
  return a == ExitStatus::kSuccess || b == ExitStatus::kWrongResult ? b : a;
}

// A wrong name, size, parameter or file. The message is one line.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace slotbench::cli
