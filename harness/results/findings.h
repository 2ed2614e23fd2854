// Tables of figures that are not a run's rows, such as a study's. docs/studies.md describes the
// file.
#pragma once

#include <limits>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace slotbench::results {

inline constexpr int kFindingsFormat = 1;

using Cell = std::variant<std::monostate, int, double, std::string>;

inline Cell CellOf(std::optional<double> value) { return value ? Cell(*value) : Cell(); }
std::string CellText(const Cell& cell);
std::optional<double> CellNumber(const Cell& cell);

// Lines against a column of numbers, or bars beside a column of names.
struct Plot {
  std::string x;
  std::vector<std::string> y;  // Columns; each is a series,
  std::string y_title;
  std::vector<std::string> by = {};  // or one for each value that these columns take.
  bool log_x = false;
  bool log_y = false;
};

struct Table {
  std::string name;  // For its CSV file.
  std::string title;
  std::vector<std::string> columns;
  std::vector<Plot> plots = {};
  bool modelled = false;
  size_t shown = std::numeric_limits<int>::max();  // The rows to print; the files have all.
  std::vector<std::vector<Cell>> rows = {};

  size_t Column(const std::string& heading) const;
  bool HasNumbers(size_t column) const;
};

struct Findings {
  std::string study;
  std::string date;
  std::vector<std::string> context;  // The input, the target and the settings.
  std::vector<Table> tables;
  std::vector<std::string> conclusions;
};

std::string FindingsText(const Findings& findings);
std::string FindingsJson(const Findings& findings);
std::string TableCsv(const Table& table);

class StoredFile;

// Empty if the file is of another kind.
std::optional<Findings> FindingsOf(const StoredFile& file);

}  // namespace slotbench::results
