#include "harness/cli/process.h"

#include <fmt/core.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <cstring>
#include <system_error>

namespace slotbench::cli {
namespace {

using Clock = std::chrono::steady_clock;

// A socket pair rather than a pipe, since a write to a dead child must not raise SIGPIPE.
class Channel {
 public:
  Channel() {
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends_.data()) != 0) {
      throw std::system_error(errno, std::generic_category(), "socketpair");
    }
  }
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  ~Channel() {
    CloseOurs();
    CloseTheirs();
  }

  int ours() const { return ends_[0]; }  // Negative once closed, which poll ignores.
  int theirs() const { return ends_[1]; }
  void CloseOurs() { Close(ends_[0]); }
  void CloseTheirs() { Close(ends_[1]); }

  void ReadInto(std::string& text) {
    std::array<char, 65536> chunk;
    const ssize_t count = read(ours(), chunk.data(), chunk.size());
    if (count > 0) {
      text.append(chunk.data(), static_cast<size_t>(count));
    } else {
      CloseOurs();
    }
  }

  void WriteFrom(std::string_view& text) {
    const ssize_t count = send(ours(), text.data(), text.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (count > 0) text.remove_prefix(static_cast<size_t>(count));
    if (count < 0 && errno != EAGAIN) text = {};
  }

 private:
  static void Close(int& end) {
    if (end >= 0) close(end);
    end = -1;
  }

  std::array<int, 2> ends_{};
};

class Child {
 public:
  Child(const std::vector<std::string>& command, std::array<Channel, 3>& streams) {
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
    arguments.push_back(nullptr);
    id_ = fork();
    if (id_ < 0) throw std::system_error(errno, std::generic_category(), "fork");
    if (id_ == 0) Become(arguments, streams);
    for (Channel& stream : streams) stream.CloseTheirs();
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    if (id_ == 0) return;
    kill(id_, SIGKILL);
    Wait();
  }

  int Wait() {
    int status = 0;
    waitpid(id_, &status, 0);
    id_ = 0;
    return status;
  }

 private:
  [[noreturn]] static void Become(const std::vector<char*>& arguments,
                                  const std::array<Channel, 3>& streams) {
    // A hung runner must not outlive us, nor a crashed one leave a core file in the user's folder.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const rlimit none{};
    setrlimit(RLIMIT_CORE, &none);
    int descriptor = 0;
    for (const Channel& stream : streams) dup2(stream.theirs(), descriptor++);
    execvp(arguments[0], arguments.data());
    dprintf(STDERR_FILENO, "cannot start %s: %m\n", arguments[0]);
    _exit(127);
  }

  pid_t id_ = 0;
};

// QEMU's note of a signal adds nothing to the signal's name.
std::string LastLine(std::string_view text) {
  text = text.substr(0, text.find("qemu: uncaught target signal"));
  text = text.substr(0, text.find_last_not_of(" \r\n") + 1);
  return std::string(text.substr(text.rfind('\n') + 1));
}

std::optional<ProcessFailure> Describe(int status, const std::string& errors) {
  if (status == 0) return std::nullopt;
  const std::string last = LastLine(errors);
  if (WIFSIGNALED(status)) {
    return ProcessFailure{fmt::format("crashed ({}){}{}", sigdescr_np(WTERMSIG(status)),
                                      last.empty() ? "" : ": ", last),
                          std::nullopt};
  }
  return ProcessFailure{
      last.empty() ? fmt::format("exited with status {}", WEXITSTATUS(status)) : last,
      WEXITSTATUS(status)};
}

}  // namespace

std::optional<ProcessFailure> RunProcess(const std::vector<std::string>& command,
                                         std::string_view input, double patience_seconds,
                                         const LineReader& on_line, AfterInput after_input) {
  constexpr size_t kKeptErrorBytes = 4096;
  std::array<Channel, 3> streams;
  auto& [in, out, err] = streams;
  Child child(command, streams);
  std::string output;
  std::string errors;
  auto last_progress = Clock::now();
  while (out.ours() >= 0 || err.ours() >= 0) {
    const double waited = std::chrono::duration<double>(Clock::now() - last_progress).count();
    if (waited >= patience_seconds) {
      return ProcessFailure{
          fmt::format("hung: no progress in {:g} s (see --timeout)", patience_seconds),
          std::nullopt};
    }
    if (input.empty() && after_input == AfterInput::kClose) in.CloseOurs();
    std::array<pollfd, 3> ready{{{input.empty() ? -1 : in.ours(), POLLOUT, 0},
                                 {out.ours(), POLLIN, 0},
                                 {err.ours(), POLLIN, 0}}};
    poll(ready.data(), ready.size(), 100);
    if (ready[0].revents != 0) {
      in.WriteFrom(input);
      last_progress = Clock::now();
    }
    if (ready[2].revents != 0) err.ReadInto(errors);
    if (errors.size() > kKeptErrorBytes) errors.erase(0, errors.size() - kKeptErrorBytes);
    if (ready[1].revents == 0) continue;
    size_t searched = output.size();
    size_t start = 0;
    out.ReadInto(output);
    for (size_t end = 0; (end = output.find('\n', searched)) != std::string::npos;) {
      if (on_line(std::string_view(output).substr(start, end - start)))
        last_progress = Clock::now();
      start = searched = end + 1;
    }
    output.erase(0, start);
  }
  return Describe(child.Wait(), errors);
}

std::string ShellWord(const std::string& text) {
  const auto plain = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
           std::string_view("_-./=").find(c) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, plain)) return text;
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

}  // namespace slotbench::cli
