#include "cycle_model/table_reader.h"

#include <fmt/core.h>

#include <cmath>
#include <utility>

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

uint32_t TableReader::Word(std::string_view key) {
  const auto value = Require(key).value_exact<int64_t>();
  if (!value || !std::in_range<uint32_t>(*value)) {
    Fail(key, "must be a number of 32 bits, with no quotes, as in 0x80000000");
  }
  return static_cast<uint32_t>(*value);
}

std::optional<double> TableReader::Positive(std::string_view key) {
  if (!Has(key)) return std::nullopt;
  const toml::node& node = Require(key);
  const auto value = node.is_number() ? node.value<double>() : std::nullopt;
  if (!value || !std::isfinite(*value) || *value <= 0) Fail(key, "must be a number above 0");
  return value;
}

bool TableReader::Flag(std::string_view key) {
  if (!Has(key)) return false;
  const auto value = Require(key).value_exact<bool>();
  if (!value) Fail(key, "must be true or false");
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

std::vector<TableReader> TableReader::Tables(std::string_view key, bool of_all_layers) {
  taken_.emplace(key);
  std::vector<TableReader> tables;
  for (const TableReader& layer : Layers()) {
    if (!layer.Has(key)) continue;
    const toml::array* list = layer.Find(key)->as_array();
    if (list == nullptr || (!list->empty() && !list->is_array_of_tables())) {
      layer.Fail(key, fmt::format("must be written [[{}]]", key));
    }
    for (const toml::node& item : *list) tables.emplace_back(std::vector{item.as_table()});
    if (!of_all_layers) break;
  }
  return tables;
}

TableReader TableReader::Table(std::string_view key) {
  Require(key);
  std::vector<const toml::table*> tables;
  for (const TableReader& layer : Layers()) {
    if (!layer.Has(key)) continue;
    tables.push_back(layer.Find(key)->as_table());
    if (tables.back() == nullptr) layer.Fail(key, fmt::format("must be written [{}]", key));
  }
  return TableReader(tables);
}

std::vector<TableReader> TableReader::Layers() const {
  std::vector<TableReader> layers;
  layers.reserve(layers_.size());
  for (const toml::table* layer : layers_) layers.emplace_back(std::vector{layer});
  return layers;
}

void TableReader::RejectUnknownKeys() const {
  for (const toml::table* layer : layers_) {
    for (const auto& [key, value] : *layer) {
      if (!taken_.contains(key.str())) Fail(key.str(), "is not a known key here");
    }
  }
}

void TableReader::Fail(std::string_view key, std::string_view problem) const {
  const toml::source_region& where = Has(key) ? Find(key)->source() : layers_[0]->source();
  throw MachineError(
      fmt::format("{}:{}: '{}' {}", where.path ? *where.path : "", where.begin.line, key, problem));
}

const toml::node* TableReader::Find(std::string_view key) const {
  for (const toml::table* layer : layers_) {
    if (const toml::node* node = layer->get(key)) return node;
  }
  return nullptr;
}

const toml::node& TableReader::Require(std::string_view key) {
  if (!Has(key)) Fail(key, "is missing");
  taken_.emplace(key);
  return *Find(key);
}

}  // namespace slotbench::model
