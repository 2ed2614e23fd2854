#include "harness/cli/json_input.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

namespace slotbench::cli {
namespace {

void RequireShallow(int depth) {
  constexpr int kMaxDepth = 16;
  if (depth > kMaxDepth) throw BadJson("it is nested too deeply");
}

void RequireShallow(const nlohmann::json& tree, int depth) {
  RequireShallow(depth);
  if (!tree.is_structured()) return;
  for (const nlohmann::json& branch : tree) RequireShallow(branch, depth + 1);
}

}  // namespace

// With a callback, the parser's time would grow as the square of the lists that it keeps.
nlohmann::json ParseJson(std::string_view text) {
  nlohmann::json tree = nlohmann::json::parse(text);
  RequireShallow(tree, 0);
  return tree;
}

nlohmann::json ParseJsonFile(std::string_view text, const JsonReader& check_format,
                             std::string_view list, const JsonReader& take) {
  using Event = nlohmann::json::parse_event_t;
  std::string key;
  nlohmann::json rest =
      nlohmann::json::parse(text, [&](int depth, Event event, const nlohmann::json& parsed) {
        RequireShallow(depth);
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
