// The command's own files. They lie at the same places around it in a build tree and in a prefix.
#pragma once

#include <filesystem>

namespace slotbench::cli {

inline std::filesystem::path Prefix() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
}

inline std::filesystem::path ToolsDirectory() { return Prefix() / "lib/slotbench"; }
inline std::filesystem::path BuiltInSuite() { return ToolsDirectory() / "builtin"; }
inline std::filesystem::path MachinesDirectory() { return Prefix() / "share/slotbench/machines"; }
inline std::filesystem::path ReportDirectory() { return Prefix() / "share/slotbench/report"; }
inline std::filesystem::path BoardsDirectory() { return Prefix() / "share/slotbench/boards"; }

}  // namespace slotbench::cli
