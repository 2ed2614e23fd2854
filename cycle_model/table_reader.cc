#include "cycle_model/table_reader.h"

#include <fmt/core.h>

#include <cmath>

#include "cycle_model/machine.h"

namespace slotbench::model {

std::string TableReader::Text(std::string_view key, const std::optional<std::string>& fallback) {
  if (fallback && !Has(key)) return *fallback;
  const auto text = Require(key).value_exact<std::string>();
  if (!text) Fail(key, "must be a string in quotes");
  return *text;
}

int TableReader::Integer(std::string_view key, int least, int most, std::optional<int> fallback) {
  if (fallback && !Has(key)) return *fallback;
  const toml::node& node = Require(key);
  const auto value = node.is_number() ? node.value<int64_t>() : std::nullopt;
  if (!value || *value < least || *value > most) {
    Fail(key, fmt::format("must be a whole number from {} to {}", least, most));
  }
  return static_cast<int>(*value);
}

double TableReader::Positive(std::string_view key) {
  const auto value = Require(key).value<double>();
  if (!value || !std::isfinite(*value) || *value <= 0) Fail(key, "must be a number above 0");
  return *value;
}

std::vector<std::string> TableReader::Texts(std::string_view key) {
  if (!Has(key)) return {};
  const toml::array* list = Require(key).as_array();
  if (list == nullptr || (!list->empty() && !list->is_homogeneous<std::string>())) {
    Fail(key, R"(must be a list of strings, as in ["a", "b"])");
  }
  std::vector<std::string> texts;
  for (const toml::node& item : *list) texts.push_back(item.ref<std::string>());
  return texts;
}

std::vector<TableReader> TableReader::Tables(std::string_view key) {
  if (!Has(key)) return {};
  const toml::node& node = Require(key);
  if (!node.is_array_of_tables()) Fail(key, fmt::format("must be written [[{}]]", key));
  std::vector<TableReader> tables;
  for (const toml::node& item : *node.as_array()) tables.emplace_back(*item.as_table());
  return tables;
}

TableReader TableReader::Table(std::string_view key) {
  const toml::table* table = Require(key).as_table();
  if (table == nullptr) Fail(key, fmt::format("must be written [{}]", key));
  return TableReader(*table);
}

void TableReader::RejectUnknownKeys() const {
  for (const auto& [key, value] : *table_) {
    if (!taken_.contains(key.str())) Fail(key.str(), "is not a known key here");
  }
}

void TableReader::Fail(std::string_view key, std::string_view problem) const {
  const toml::source_region& where = Has(key) ? table_->at(key).source() : table_->source();
  throw MachineError(fmt::format("{}:{}: '{}' {}", *where.path, where.begin.line, key, problem));
}

const toml::node& TableReader::Require(std::string_view key) {
  if (!Has(key)) Fail(key, "is missing");
  taken_.emplace(key);
  return table_->at(key);
}

}  // namespace slotbench::model
