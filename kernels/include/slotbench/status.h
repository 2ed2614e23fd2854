#pragma once

namespace slotbench {

// The outcome of a call. A call that fails has written nothing.
class [[nodiscard]] Status {
 public:
  constexpr Status() = default;

  // `message` must outlive the status, as a string literal does.
  static constexpr Status Error(const char* message) { return Status(message); }

  constexpr bool ok() const { return error_ == nullptr; }
  constexpr const char* message() const { return ok() ? "ok" : error_; }

 private:
  constexpr explicit Status(const char* error) : error_(error) {}

  const char* error_ = nullptr;
};

}  // namespace slotbench
