// A runner speaks in lines of JSON on its standard output. Each is marked, so that whatever else a
// kernel prints there does no harm.
#pragma once

#include <array>
#include <concepts>
#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

namespace slotbench {

inline constexpr std::string_view kMessageMark = "@slotbench ";

// Builds the text of a JSON object, on targets that have no JSON library.
class JsonObject {
 public:
  template <typename T>
  JsonObject& Set(std::string_view key, const T& value) {
    return SetRaw(key, Text(value));
  }

  JsonObject& SetRaw(std::string_view key, std::string_view json) {
    if (!members_.empty()) members_ += ',';
    members_.append(Text(key)).append(":").append(json);
    return *this;
  }

  std::string text() const { return '{' + members_ + '}'; }

 private:
  static std::string Text(const JsonObject& object) { return object.text(); }
  static std::string Text(std::same_as<bool> auto value) { return value ? "true" : "false"; }

  template <std::integral T>
    requires(!std::same_as<T, bool>)
  static std::string Text(T value) {
    return std::to_string(value);
  }

  static std::string Text(double value) { return Format("%.17g", value); }

  static std::string Text(std::string_view value) {
    std::string quoted = "\"";
    for (const char c : value) {
      const bool plain = c != '"' && c != '\\' && static_cast<unsigned char>(c) >= ' ';
      quoted += plain ? std::string(1, c) : Format("\\u%04x", c);
    }
    return quoted + '"';
  }

  template <typename T>
  static std::string Text(const std::vector<T>& values) {
    std::string list;
    for (const T& value : values) list += (list.empty() ? "" : ",") + Text(value);
    return '[' + list + ']';
  }

  template <typename T>
  static std::string Format(const char* format, T value) {
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), format, value);
    return text.data();
  }

  std::string members_;
};

inline void Send(std::string_view event, JsonObject message) {
  const std::string line =
      '\n' + std::string(kMessageMark) + message.Set("event", event).text() + '\n';
  std::fwrite(line.data(), 1, line.size(), stdout);
  std::fflush(stdout);
}

}  // namespace slotbench
