#include "harness/cli/text_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace slotbench::cli {

void TextTable::Add(std::vector<std::string> cells, std::string rest) {
  rows_.push_back({std::move(cells), std::move(rest)});
}

std::string TextTable::Render() const {
  std::vector<size_t> widths(alignments_.size());
  for (const Row& row : rows_) {
    for (size_t i = 0; i < row.cells.size(); ++i)
      widths[i] = std::max(widths[i], row.cells[i].size());
  }
  std::string text;
  for (const Row& row : rows_) {
    std::string line;
    for (size_t i = 0; i < row.cells.size(); ++i) {
      const std::string padding(widths[i] - row.cells[i].size(), ' ');
      line += (alignments_[i] == 'l' ? row.cells[i] + padding : padding + row.cells[i]) + "  ";
    }
    line += row.rest;
    text += line.erase(line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

std::string Figure(double value) {
  constexpr int kMaxDecimals = 4;
  if (!std::isfinite(value)) return "-";
  if (std::abs(value) < 0.00005) return "0";
  const int decimals = 2 - static_cast<int>(std::floor(std::log10(std::abs(value) * 1.0005)));
  return fmt::format("{:.{}f}", value, std::clamp(decimals, 0, kMaxDecimals));
}

}  // namespace slotbench::cli
