#pragma once

#include <toml++/toml.h>

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace slotbench::model {

// Takes typed values out of one table of a machine file. Every mistake, a key that nobody asked for
// included, is a MachineError that names its line.
class TableReader {
 public:
  explicit TableReader(const toml::table& table) : table_(&table) {}

  bool Has(std::string_view key) const { return table_->contains(key); }

  // Without a `fallback` the key is required.
  std::string Text(std::string_view key, const std::optional<std::string>& fallback = {});
  int Integer(std::string_view key, int least, int most, std::optional<int> fallback = {});
  double Positive(std::string_view key);

  // A missing list is empty.
  std::vector<std::string> Texts(std::string_view key);
  std::vector<TableReader> Tables(std::string_view key);
  TableReader Table(std::string_view key);

  void RejectUnknownKeys() const;
  [[noreturn]] void Fail(std::string_view key, std::string_view problem) const;

 private:
  const toml::node& Require(std::string_view key);

  const toml::table* table_;
  std::set<std::string, std::less<>> taken_;
};

}  // namespace slotbench::model
