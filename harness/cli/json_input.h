// Checks on JSON that comes from outside. Each fault is a BadJson.
#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <stdexcept>
#include <string_view>

namespace slotbench::cli {

using BadJson = std::invalid_argument;

// The library copies and compares by recursion, so deep nesting is refused.
nlohmann::json ParseJson(std::string_view text);

// The same for a file that is mostly one list of objects, under the key `list`. Those go to `take`
// as they are parsed and stay out of the tree, where they would fill several times the file's size.
// The value of "format" goes to `check_format`, also as soon as it is met.
using JsonReader = std::function<void(const nlohmann::json&)>;
nlohmann::json ParseJsonFile(std::string_view text, const JsonReader& check_format,
                             std::string_view list, const JsonReader& take);

// The library would convert any number to any type, which is undefined if it does not fit.
int WholeNumber(const nlohmann::json& value, std::string_view name, int least, int most);
double Number(const nlohmann::json& value, std::string_view name, double least, double most);

// For a tree that the library converts in one go.
void RequireNoFractions(const nlohmann::json& tree);

}  // namespace slotbench::cli
