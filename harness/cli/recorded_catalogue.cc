#include "harness/cli/recorded_catalogue.h"

#include <unistd.h>

#include <cstdlib>
#include <sstream>

#include "harness/cli/files.h"

namespace slotbench::cli {
namespace {

namespace fs = std::filesystem;

fs::path RecordOf(const Suite& suite, const Target& target) {
  return suite.directory / (target.name + ".catalogue");
}

// As execvp would find it; empty if it would not.
fs::path FindProgram(const std::string& name) {
  const char* path = std::getenv("PATH");
  std::istringstream folders(path == nullptr ? "" : path);
  for (std::string folder; std::getline(folders, folder, ':');) {
    fs::path program = fs::path(folder) / name;
    if (access(program.c_str(), X_OK) == 0) return program;
  }
  return {};
}

// The record's first line, which says how the runner was started. The rest is what it printed.
std::string HeadingOf(const Target& target) {
  std::string heading = target.level;
  // Folders are left out, since a suite may move.
  for (const fs::path word : target.launcher) heading += ' ' + word.filename().string();
  for (const std::string& file : target.needs) {
    heading += access(file.c_str(), R_OK) == 0 ? " found" : " missing";
  }
  return heading + '\n';
}

std::optional<std::string> FreshRecord(const fs::path& file, const Target& target) {
  std::error_code missing;
  const auto recorded = fs::last_write_time(file, missing);
  if (missing || access(file.c_str(), R_OK) != 0) return std::nullopt;
  const auto unchanged = [&](const fs::path& program) {
    return access(program.c_str(), X_OK) == 0 && fs::last_write_time(program) <= recorded;
  };
  if (!unchanged(target.runner)) return std::nullopt;
  if (!target.launcher.empty() && !unchanged(FindProgram(target.launcher[0]))) return std::nullopt;
  std::string record = ReadFile(file, 1 << 26);
  return record.starts_with(HeadingOf(target)) ? std::optional(std::move(record)) : std::nullopt;
}

}  // namespace

void RecordCatalogues(const Suite& suite) {
  for (const Target& target : suite.targets) {
    const fs::path file = RecordOf(suite, target);
    if (!target.unavailable.empty() || FreshRecord(file, target)) continue;
    std::string record = HeadingOf(target);
    Target overheard = target;
    overheard.launch = [&](const Target&, std::string_view request, double patience_seconds,
                           const LineReader& on_line) {
      return target.launch(target, request, patience_seconds, [&](std::string_view line) {
        record.append(line) += '\n';
        return on_line(line);
      });
    };
    fs::remove(file);
    if (AskCatalogue(overheard).unavailable.empty()) WriteFile(file, record);
  }
}

Catalogue RecallCatalogue(const Suite& suite, const Target& target) {
  const std::optional<std::string> record = FreshRecord(RecordOf(suite, target), target);
  if (!record) return AskCatalogue(target);
  Target replayed = target;
  replayed.launch = [&](const Target&, std::string_view, double, const LineReader& on_line) {
    std::istringstream lines(*record);
    for (std::string line; std::getline(lines, line);) on_line(line);
    return std::nullopt;
  };
  Catalogue recorded = AskCatalogue(replayed);
  if (!recorded.unavailable.empty()) return AskCatalogue(target);
  if (!target.launcher.empty()) return recorded;
  Catalogue here = AskCatalogue(target, "ready");
  if (here.unavailable.empty()) here.kernels = std::move(recorded.kernels);
  return here;
}

}  // namespace slotbench::cli
