#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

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

// Ends the command. The message is one line.
class Failure : public std::runtime_error {
 public:
  Failure(ExitStatus status, const std::string& message)
      : std::runtime_error(message), status_(status) {}

  ExitStatus status() const { return status_; }

 private:
  ExitStatus status_;
};

// A wrong name, size, parameter or file.
class UsageError : public Failure {
 public:
  explicit UsageError(const std::string& message) : Failure(ExitStatus::kBadUsage, message) {}
};

}  // namespace slotbench::cli
