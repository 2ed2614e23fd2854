#include "harness/cli/json_input.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

namespace slotbench::cli {
namespace {

// The parser could be told to count, but with a callback its time grows as the square of the lists
// that it keeps.
void RequireShallow(std::string_view text) {
  constexpr int kMaxDepth = 16;
  int depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') {
      for (++at; at < text.size() && text[at] != '"'; ++at)
        at += static_cast<size_t>(text[at] == '\\');
    } else if (text[at] == '[' || text[at] == '{') {
      if (++depth > kMaxDepth) throw BadJson("it is nested too deeply");
    } else if (text[at] == ']' || text[at] == '}') {
      --depth;
    }
  }
}

}  // namespace

nlohmann::json ParseJson(std::string_view text) {
  RequireShallow(text);
  return nlohmann::json::parse(text);
}

nlohmann::json ParseJsonFile(std::string_view text, const JsonReader& check_format,
                             std::string_view list, const JsonReader& take) {
  using Event = nlohmann::json::parse_event_t;
  RequireShallow(text);
  std::string key;
  nlohmann::json rest =
      nlohmann::json::parse(text, [&](int depth, Event event, const nlohmann::json& parsed) {
        if (depth == 1 && event == Event::key) key = parsed;
        if (depth == 1 && event == Event::value && key == "format") check_format(parsed);
        if (depth != 2 || event != Event::object_end || key != list) return true;
        take(parsed);
        return false;
      });
  if (rest.contains(list) && rest[list] != nlohmann::json::array()) {
    throw BadJson(fmt::format("{} is not a list of objects", list));
  }
  return rest;
}

int WholeNumber(const nlohmann::json& value, std::string_view name, int least, int most) {
  if (!value.is_number_integer() || value.get<double>() < least || value.get<double>() > most) {
    throw BadJson(fmt::format("{} is not a whole number from {} to {}", name, least, most));
  }
  return value;
}

double Number(const nlohmann::json& value, std::string_view name, double least, double most) {
  if (!value.is_number() || value.get<double>() < least || value.get<double>() > most) {
    throw BadJson(fmt::format("{} is not a number from {:g} to {:g}", name, least, most));
  }
  return value;
}

void RequireNoFractions(const nlohmann::json& tree) {
  if (tree.is_number_float()) throw BadJson(fmt::format("{} is not a whole number", tree.dump()));
  if (!tree.is_structured()) return;
  for (const nlohmann::json& branch : tree) RequireNoFractions(branch);
}

}  // namespace slotbench::cli
