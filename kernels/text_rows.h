#pragma once

#include <algorithm>
#include <charconv>
#include <string_view>
#include <vector>

namespace slotbench {

// Reads a table of numbers as people type or export one. Spaces, tabs, commas and semicolons part
// the fields, quotes are ignored, and # starts a comment.
class TextRows {
 public:
  explicit TextRows(std::string_view text) : rest_(text) {
    constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
    if (rest_.starts_with(kByteOrderMark)) rest_.remove_prefix(kByteOrderMark.size());
  }

  // UTF-16 and most binary files are not.
  static bool IsText(std::string_view text) { return text.find('\0') == text.npos; }
  static constexpr const char* kNotText = "it is not text in ASCII or UTF-8";

  // Moves to the next line that has a field, if there is one.
  bool Next() {
    fields_.clear();
    while (fields_.empty() && !rest_.empty()) {
      std::string_view line = TakeUntil("\r\n", rest_);
      rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<size_t>(rest_.size(), 1));
      ++line_;
      Split(TakeUntil("#", line));
    }
    return !fields_.empty();
  }

  int line() const { return line_; }  // Counted from 1.
  const std::vector<std::string_view>& fields() const { return fields_; }

 private:
  static std::string_view TakeUntil(std::string_view stops, std::string_view& text) {
    const std::string_view taken = text.substr(0, text.find_first_of(stops));
    text.remove_prefix(taken.size());
    return taken;
  }

  void Split(std::string_view line) {
    constexpr std::string_view kSeparators = " \t,;\"";
    for (size_t start = 0; (start = line.find_first_not_of(kSeparators)) != line.npos;) {
      line.remove_prefix(start);
      fields_.push_back(TakeUntil(kSeparators, line));
    }
  }

  std::string_view rest_;
  int line_ = 0;
  std::vector<std::string_view> fields_;
};

// Whether the whole of `field` is a number that T holds.
template <typename T>
bool ParseWhole(std::string_view field, T& number) {
  const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), number);
  return error == std::errc() && end == field.data() + field.size();
}

}  // namespace slotbench
