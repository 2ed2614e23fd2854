#include "harness/results/stored_file.h"

#include <fmt/core.h>

#include "harness/cli/errors.h"
#include "harness/cli/files.h"

namespace slotbench::results {
namespace {

constexpr size_t kMaxStoredBytes = 256 << 20;
constexpr int kMaxDepth = 16;

// The library's messages begin with "[json.exception.KIND.NUMBER] ".
std::string CauseOf(const std::exception& error) {
  const std::string text = error.what();
  return text.starts_with('[') ? text.substr(text.find("] ") + 2, 160) : text;
}

}  // namespace

StoredFile::StoredFile(const std::string& text, std::string name) : name_(std::move(name)) {
  try {
    content_ = nlohmann::json::parse(
        text, [](int depth, nlohmann::json::parse_event_t, const nlohmann::json&) {
          return depth <= kMaxDepth ? true : throw std::range_error("it is nested too deeply");
        });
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
    content_.at("format").get_to(format);
    if (format <= newest_format) return read(content_);
  } catch (const std::exception& error) {
    Refuse(where, error);
  }
  throw cli::UsageError(fmt::format("{} is of format {}, and this slotbench reads up to {}", name_,
                                    format, newest_format));
}

void StoredFile::Refuse(const std::string& where, const std::exception& error) const {
  throw cli::UsageError(fmt::format("{} is damaged{}: {}", name_, where, CauseOf(error)));
}

}  // namespace slotbench::results
