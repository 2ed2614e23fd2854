#include "harness/results/escape.h"

#include <fmt/core.h>

#include <cctype>

namespace slotbench::results {
namespace {

template <class IsSpecial>
std::string WithEntities(std::string_view text, const IsSpecial& is_special) {
  std::string escaped;
  for (size_t i = 0; i < text.size(); ++i) {
    escaped += is_special(i) ? fmt::format("&#{};", int{text[i]}) : std::string(1, text[i]);
  }
  return escaped;
}

bool IsOneOf(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

}  // namespace

std::string AsHtml(std::string_view text) {
  return WithEntities(text, [&](size_t i) { return IsOneOf(text[i], "&<>\"'"); });
}

std::string AsMarkdown(std::string_view text) {
  const auto in_word = [&](size_t i) {
    return i < text.size() && std::isalnum(static_cast<unsigned char>(text[i])) != 0;
  };
  return WithEntities(text, [&](size_t i) {
    // Within a word, as in stereo_sad, an underscore is plain.
    if (text[i] == '_') return !in_word(i - 1) || !in_word(i + 1);
    return IsOneOf(text[i], "&<>\\`*[]|~$#@\r\n");
  });
}

std::string AsCsv(std::string_view text) {
  const size_t first = text.find_first_not_of(' ');
  const bool formula = first != std::string_view::npos && IsOneOf(text[first], "=+-@\t\r\n");
  std::string field = formula ? "\"'" : "\"";
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  return field + '"';
}

}  // namespace slotbench::results
