#include "cycle_model/toml_file.h"

#include <fmt/format.h>

#include <fstream>
#include <set>

#include "cycle_model/machine.h"

namespace slotbench::model {

namespace fs = std::filesystem;

fs::path LocateToml(const std::string& name, const fs::path& beside, const fs::path& shipped) {
  std::error_code unknown;
  fs::path file = shipped / (name + ".toml");
  if (name.find('/') == std::string::npos && fs::exists(file, unknown)) return file;
  file = beside / name;
  if (fs::exists(file, unknown) && !fs::is_directory(file, unknown)) return file;
  std::set<std::string> names;
  for (const auto& entry : fs::directory_iterator(shipped)) names.insert(entry.path().stem());
  throw MachineError(
      fmt::format("{} is neither a file nor one of {}", file.string(), fmt::join(names, ", ")));
}

toml::table ParseToml(const fs::path& file, std::string& all_text) {
  constexpr size_t kMaxBytes = 1 << 20;
  std::ifstream stream(file, std::ios::binary);
  if (!stream) throw MachineError(fmt::format("cannot read {}", file.string()));
  std::string text(kMaxBytes + 1, '\0');
  text.resize(stream.read(text.data(), std::ssize(text)).gcount());
  if (text.size() > kMaxBytes) throw MachineError(fmt::format("{} is over 1 MB", file.string()));
  // The hash is of what the file says, however it was saved.
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  all_text += text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
  try {
    return toml::parse(text, file.string());
  } catch (const toml::parse_error& error) {
    throw MachineError(
        fmt::format("{}:{}: {}", file.string(), error.source().begin.line, error.description()));
  }
}

}  // namespace slotbench::model
