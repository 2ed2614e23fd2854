// A real Dropbear on the loopback interface, whose sessions have only BusyBox on their PATH. Its
// keys, its user and the client's configuration are all in a temporary folder.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>

namespace slotbench::testing {

// A port of the loopback interface that refuses connections for as long as this lives.
class ClosedPort {
 public:
  ClosedPort();
  ClosedPort(const ClosedPort&) = delete;
  ClosedPort& operator=(const ClosedPort&) = delete;
  ~ClosedPort();

  int number() const { return number_; }

 private:
  int socket_;
  int number_ = 0;
};

class MockBoard {
 public:
  MockBoard();
  MockBoard(const MockBoard&) = delete;
  MockBoard& operator=(const MockBoard&) = delete;
  ~MockBoard();

  const std::filesystem::path& folder() const { return folder_; }

  // The options of `slotbench` that reach it, or the same with another port.
  std::string Options() const { return Options(port_); }
  std::string Options(int port) const;

  // Puts a script in place of a command. The command `session` runs what the client sent, which is
  // in $SSH_ORIGINAL_COMMAND.
  void Replace(const std::string& command, const std::string& script) const;

  // Waits for /tmp to be empty, and for nothing to be running from it.
  bool BecomesClean() const;

 private:
  std::filesystem::path folder_;
  int port_ = ClosedPort().number();
  pid_t server_ = 0;
};

}  // namespace slotbench::testing
