#include "harness/cli/files.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <memory>
#include <set>
#include <system_error>

#include "harness/cli/errors.h"
#include "harness/cli/huge_pages.h"

namespace slotbench::cli {
namespace {

namespace fs = std::filesystem;
using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

[[noreturn]] void Throw(std::string_view verb, const fs::path& file, int error = errno) {
  throw UsageError(
      fmt::format("cannot {} {}: {}", verb, file.string(), std::generic_category().message(error)));
}

// Such as /dev/stdout, which can be written but not replaced.
bool IsStream(const fs::path& file) {
  std::error_code unknown;
  return fs::is_other(fs::status(file, unknown)) || IsStandardOutput(file);
}

// A link is followed, so that it is the file which is replaced.
fs::path Resolved(const fs::path& file) {
  std::error_code error;
  fs::path resolved = fs::weakly_canonical(fs::absolute(file), error);
  if (error) Throw("write", file, error.value());
  return resolved;
}

bool Write(std::FILE* stream, std::string_view content) {
  return std::fwrite(content.data(), 1, content.size(), stream) == content.size() &&
         std::fflush(stream) == 0;
}

bool Write(const fs::path& file, std::string_view content) {
  const File stream(std::fopen(file.c_str(), "wb"), std::fclose);
  return stream && Write(stream.get(), content);
}

// The draft takes the permissions of the file that it is to replace, which may be private.
bool WriteDraft(const fs::path& draft, const fs::path& target, std::string_view content) {
  const File stream(std::fopen(draft.c_str(), "wb"), std::fclose);
  if (!stream) return false;
  // A file system with no permissions refuses this, and loses nothing by it.
  if (struct stat old{}; stat(target.c_str(), &old) == 0)
    fchmod(fileno(stream.get()), old.st_mode & 0777);
  return Write(stream.get(), content) && fsync(fileno(stream.get())) == 0;
}

// Puts off Ctrl-C and its like while it lives, so that no draft is left behind. A file that grows
// past the user's limit then fails to be written, rather than killing us.
class Uninterrupted {
 public:
  Uninterrupted() : on_size_limit_(std::signal(SIGXFSZ, SIG_IGN)) {
    sigset_t held;
    sigemptyset(&held);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&held, signal);
    pthread_sigmask(SIG_BLOCK, &held, &before_);
  }
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
  ~Uninterrupted() {
    std::signal(SIGXFSZ, on_size_limit_);
    pthread_sigmask(SIG_SETMASK, &before_, nullptr);
  }

 private:
  void (*on_size_limit_)(int);
  sigset_t before_{};
};

}  // namespace

std::string ReadFile(const fs::path& file, size_t max_bytes) {
  const File stream(std::fopen(file.c_str(), "rb"), std::fclose);
  if (!stream) Throw("read", file);
  const auto require_within_limit = [&](size_t bytes) {
    if (bytes <= max_bytes) return;
    const bool large = max_bytes >= 1 << 20;
    throw UsageError(fmt::format("{} is too large; the limit for such a file is {} {}",
                                 file.string(), max_bytes >> (large ? 20 : 10),
                                 large ? "MB" : "KB"));
  };
  std::string content;
  std::error_code not_regular;
  if (const auto size = fs::file_size(file, not_regular); !not_regular) {
    require_within_limit(size);
    ReserveInHugePages(content, size);
  }
  std::array<char, 65536> chunk{};
  while (std::feof(stream.get()) == 0) {
    const size_t count = std::fread(chunk.data(), 1, chunk.size(), stream.get());
    if (std::ferror(stream.get()) != 0) Throw("read", file);
    require_within_limit(content.size() + count);
    content.append(chunk.data(), count);
  }
  return content;
}

void WriteFile(const fs::path& file, std::string_view content) {
  if (IsStream(file)) {
    // Opened again by its name, a file that the shell has redirected us to would be emptied.
    const bool written = IsStandardOutput(file) ? Write(stdout, content) : Write(file, content);
    if (!written) Throw("write", file);
    return;
  }
  const fs::path target = Resolved(file);
  const fs::path draft = target.parent_path() / fmt::format(".slotbench-{}", getpid());
  const Uninterrupted until_renamed;
  if (!WriteDraft(draft, target, content) || std::rename(draft.c_str(), target.c_str()) != 0) {
    const int error = errno;
    std::remove(draft.c_str());
    Throw("write", file, error);
  }
}

void RequireWritable(const fs::path& file) {
  if (IsStream(file)) return;
  const fs::path target = Resolved(file);
  if (fs::is_directory(target)) Throw("write", file, EISDIR);
  if (access(target.parent_path().c_str(), W_OK) != 0) Throw("write", file);
}

void RequireOutputs(const std::vector<fs::path>& outputs, const std::vector<fs::path>& inputs) {
  std::set<fs::path> taken;
  for (const fs::path& output : outputs) {
    if (output.empty() || IsStream(output)) continue;
    RequireWritable(output);
    for (const fs::path& input : inputs) {
      if (std::error_code missing; fs::equivalent(input, output, missing)) {
        throw UsageError(fmt::format("{} is also an input; choose another name", output.string()));
      }
    }
    if (!taken.insert(Resolved(output)).second) {
      throw UsageError(fmt::format("{} is named for two outputs", output.string()));
    }
  }
}

bool IsStandardOutput(const fs::path& file) {
  struct stat named{};
  struct stat standard{};
  return stat(file.c_str(), &named) == 0 && fstat(STDOUT_FILENO, &standard) == 0 &&
         named.st_dev == standard.st_dev && named.st_ino == standard.st_ino;
}

}  // namespace slotbench::cli
