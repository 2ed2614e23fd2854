#include "harness/results/findings.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <span>

#include "harness/cli/text_table.h"
#include "harness/results/escape.h"
#include "harness/results/stored_file.h"

template <>
struct nlohmann::adl_serializer<slotbench::results::Cell> {
  using Cell = slotbench::results::Cell;

  static void to_json(json& to, const Cell& cell) {
    if (const auto* text = std::get_if<std::string>(&cell)) to = *text;
    if (const auto* whole = std::get_if<int>(&cell)) to = *whole;
    if (const auto* real = std::get_if<double>(&cell)) to = *real;
  }

  static void from_json(const json& from, Cell& cell) {
    if (from.is_string()) {
      cell = from.get<std::string>();
    } else if (from.is_number_integer() && from == from.get<int>()) {
      cell = from.get<int>();
    } else if (!from.is_null()) {
      cell = from.get<double>();
    }
  }
};

namespace slotbench::results {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Plot, x, y, y_title, by, log_x, log_y)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Table, name, title, columns, plots, modelled, shown, rows)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Findings, study, date, context, tables, conclusions)

namespace {

std::string TableText(const Table& table) {
  const auto shown = std::span(table.rows).first(std::min(table.shown, table.rows.size()));
  std::string alignments;
  for (size_t i = 0; i < table.columns.size(); ++i) alignments += table.HasNumbers(i) ? 'r' : 'l';
  cli::TextTable text(alignments);
  text.Add(table.columns);
  for (const std::vector<Cell>& row : shown) {
    std::vector<std::string> cells(row.size());
    std::ranges::transform(row, cells.begin(), CellText);
    text.Add(std::move(cells));
  }
  if (shown.size() < table.rows.size()) {
    text.Add({}, fmt::format("and {} more in the files", table.rows.size() - shown.size()));
  }
  return fmt::format("\n{}\n{}", table.title, text.Render());
}

void RequireWellFormed(const Table& table) {
  for (const std::vector<Cell>& row : table.rows) {
    if (row.size() != table.columns.size()) throw std::range_error("a row has the wrong length");
  }
  for (const Plot& plot : table.plots) {
    table.Column(plot.x);
    for (const std::string& column : plot.by) table.Column(column);
    for (const std::string& column : plot.y) table.Column(column);
  }
}

}  // namespace

std::string CellText(const Cell& cell) {
  if (const auto* whole = std::get_if<int>(&cell)) return std::to_string(*whole);
  if (const auto* real = std::get_if<double>(&cell)) return cli::Figure(*real);
  return std::holds_alternative<std::string>(cell) ? std::get<std::string>(cell) : "";
}

std::optional<double> CellNumber(const Cell& cell) {
  if (const auto* whole = std::get_if<int>(&cell)) return *whole;
  if (const auto* real = std::get_if<double>(&cell)) return *real;
  return std::nullopt;
}

size_t Table::Column(const std::string& heading) const {
  const auto found = std::ranges::find(columns, heading);
  if (found == columns.end()) throw std::range_error("a table has no column named " + heading);
  return found - columns.begin();
}

bool Table::HasNumbers(size_t column) const {
  return std::ranges::any_of(rows,
                             [&](const auto& row) { return CellNumber(row[column]).has_value(); });
}

std::string FindingsText(const Findings& findings) {
  std::string text = fmt::format("study {}\n", findings.study);
  for (const std::string& fact : findings.context) text += fmt::format("  {}\n", fact);
  for (const Table& table : findings.tables) text += TableText(table);
  return text + fmt::format("\n{}\n", fmt::join(findings.conclusions, "\n"));
}

std::string FindingsJson(const Findings& findings) {
  nlohmann::json file = findings;
  file["format"] = kFindingsFormat;
  // A file name need not be UTF-8.
  return file.dump(1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

std::string TableCsv(const Table& table) {
  const auto line = [](const std::vector<Cell>& cells) {
    std::vector<std::string> fields;
    for (const Cell& cell : cells) {
      const auto* text = std::get_if<std::string>(&cell);
      const std::optional<double> number = CellNumber(cell);
      fields.push_back(text != nullptr ? AsCsv(*text) : number ? fmt::format("{}", *number) : "");
    }
    return fmt::format("{}\r\n", fmt::join(fields, ","));
  };
  std::string csv = line({table.columns.begin(), table.columns.end()});
  for (const std::vector<Cell>& row : table.rows) csv += line(row);
  return csv;
}

std::optional<Findings> FindingsOf(const StoredFile& file) {
  if (!file.content().contains("study")) return std::nullopt;
  Findings findings;
  file.Read(kFindingsFormat, "", [&](const nlohmann::json& content) {
    content.get_to(findings);
    std::ranges::for_each(findings.tables, RequireWellFormed);
  });
  return findings;
}

}  // namespace slotbench::results
