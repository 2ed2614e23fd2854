#pragma once

#include <string>
#include <vector>

namespace slotbench::cli {

// Lays text out in columns, with no rules.
class TextTable {
 public:
  // One letter for each column: 'l' aligns it left, and 'r' right.
  explicit TextTable(std::string alignments) : alignments_(std::move(alignments)) {}

  // `rest` follows the cells, and does not widen any column.
  void Add(std::vector<std::string> cells, std::string rest = "");

  std::string Render() const;

 private:
  struct Row {
    std::vector<std::string> cells;
    std::string rest;
  };

  std::string alignments_;
  std::vector<Row> rows_;
};

// Three significant digits, or all those before the point.
std::string Figure(double value);

}  // namespace slotbench::cli
