#include "harness/results/stored_file.h"

#include <fmt/core.h>

#include "harness/cli/errors.h"
#include "harness/cli/files.h"
#include "harness/cli/json_input.h"

namespace slotbench::results {
namespace {

constexpr size_t kMaxStoredBytes = 256 << 20;

// The library's messages begin with "[json.exception.KIND.NUMBER] ".
std::string CauseOf(const std::exception& error) {
  const std::string text = error.what();
  return text.starts_with('[') ? text.substr(text.find("] ") + 2, 160) : text;
}

}  // namespace

StoredFile::StoredFile(const std::string& text, std::string name) : name_(std::move(name)) {
  try {
    content_ = cli::ParseJson(text);
  } catch (const std::exception& error) {
    Refuse("", error);
  }
}

StoredFile::StoredFile(const std::filesystem::path& file)
    : StoredFile(cli::ReadFile(file, kMaxStoredBytes), file.string()) {}

void StoredFile::Read(int newest_format, const std::string& where,
                      const std::function<void(const nlohmann::json&)>& read) const {
  int format = 0;
  try {
    format = cli::WholeNumber(content_.at("format"), "the format", 1, 1'000'000);
    if (format <= newest_format) return read(content_);
  } catch (const std::exception& error) {
    Refuse(where, error);
  }
  throw cli::UsageError(fmt::format("{} is of format {}, and this slotbench reads up to {}", name_,
                                    format, newest_format));
}

void StoredFile::Refuse(const std::string& where, const std::exception& error) const {
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr) throw std::bad_alloc();
  throw cli::UsageError(fmt::format("{} is damaged{}: {}", name_, where, CauseOf(error)));
}

}  // namespace slotbench::results
