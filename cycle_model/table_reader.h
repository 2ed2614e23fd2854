#pragma once

#include <toml++/toml.h>

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace slotbench::model {

// Takes typed values out of a table of a machine or board file, and of any that it extends. Every
// mistake, a key that nobody asked for included, is a MachineError that names its line.
class TableReader {
 public:
  // A key is taken from the first layer that has it.
  explicit TableReader(std::vector<const toml::table*> layers) : layers_(std::move(layers)) {}

  bool Has(std::string_view key) const { return Find(key) != nullptr; }
  bool IsList(std::string_view key) const { return Has(key) && Find(key)->is_array(); }

  // Without a `fallback` the key is required.
  std::string Text(std::string_view key, const std::optional<std::string>& fallback = {});
  int Integer(std::string_view key, int least, int most, std::optional<int> fallback = {});
  uint32_t Word(std::string_view key);  // Such as an address.
  std::optional<double> Positive(std::string_view key);
  bool Flag(std::string_view key);

  // A missing list is empty.
  std::vector<std::string> Texts(std::string_view key);
  TableReader Table(std::string_view key);

  // The [[key]] entries of the first layer that has any, or of all layers.
  std::vector<TableReader> Tables(std::string_view key, bool of_all_layers);

  // Each layer by itself.
  std::vector<TableReader> Layers() const;

  void RejectUnknownKeys() const;
  [[noreturn]] void Fail(std::string_view key, std::string_view problem) const;

 private:
  const toml::node* Find(std::string_view key) const;
  const toml::node& Require(std::string_view key);

  std::vector<const toml::table*> layers_;
  std::set<std::string, std::less<>> taken_;
};

}  // namespace slotbench::model
