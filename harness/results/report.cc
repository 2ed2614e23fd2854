#include "harness/results/report.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "harness/cli/errors.h"
#include "harness/cli/files.h"
#include "harness/cli/installation.h"
#include "harness/cli/text_table.h"
#include "harness/results/charts.h"
#include "harness/results/escape.h"

namespace slotbench::results {
namespace {

constexpr std::string_view kPage = R"html(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>slotbench: {title}</title>
<style>
{style}</style>
<h1>{title}</h1>
<p class="aside">{context}</p>
<p><span class="measured">Timed figures are solid and blue;</span>
<span class="modelled">modelled ones are hollow and orange.</span>
In a study, modelled lines are dashed. The formula is the bound from the vector slots alone.</p>
{body}<script>{library}</script>
<script>
for (const canvas of document.querySelectorAll("canvas")) {{
  canvas.id = "chart-" + new Chart(canvas, JSON.parse(canvas.dataset.chart)).id;
}}
</script>
</html>
)html";

std::string Asset(const char* name) {
  const std::filesystem::path file = cli::ReportDirectory() / name;
  if (!exists(file)) {
    throw cli::UsageError(fmt::format(
        "{} is missing; install Chart.js 3 (libjs-chart.js) and build again", file.string()));
  }
  return cli::ReadFile(file, 1 << 24);
}

// In the order of their first rows.
template <class Key>
std::vector<RowList> Grouped(const RowList& rows, const Key& key) {
  std::vector<RowList> groups;
  std::map<std::string, size_t> places;
  for (const Row* row : rows) {
    const auto [place, is_new] = places.try_emplace(std::invoke(key, *row), groups.size());
    if (is_new) groups.emplace_back();
    groups[place->second].push_back(row);
  }
  return groups;
}

std::string Context(const Results& run) {
  std::vector<std::string> facts{run.commit, run.date, run.cpu, run.input};
  for (const auto& [target, compiler] : run.compilers) {
    if (std::ranges::count(facts, compiler) == 0) facts.push_back(compiler);
  }
  for (const auto& [target, reason] : run.unavailable) facts.push_back(target + " did not run");
  std::erase(facts, "");
  return fmt::format("{}", fmt::join(facts, " · "));
}

std::string TableRow(const Row& row) {
  std::string html = fmt::format("<tr><td>{}<td>{}", AsHtml(row.Place()), AsHtml(row.variant));
  if (!row.has_figures()) {
    return html + fmt::format("<td colspan=7 class={}>{}\n", row.error.empty() ? "aside" : "failed",
                              AsHtml(row.error + row.not_applicable));
  }
  const char* kind = row.timing ? "measured" : "modelled";
  html +=
      fmt::format("<td>{0}<td class=\"number {1}\">{2}<td class={1}>{3}", row.exact ? "yes" : "-",
                  kind, row.Cycles() ? cli::Figure(*row.Cycles()) : "", AsHtml(row.CyclesSource()));
  if (!row.counts) return html + '\n';
  for (const double figure : {row.counts->bound, row.counts->formula, row.counts->instructions}) {
    html += "<td class=number>" + cli::Figure(figure);
  }
  return html + "<td>" + AsHtml(row.counts->bottleneck) + '\n';
}

std::string Loops(const Row& row) {
  if (!row.counts || row.counts->loops.empty()) return "";
  std::string html = fmt::format("<details><summary>{} on {}: slots and hot loops</summary>\n{}",
                                 AsHtml(row.variant), AsHtml(row.Place()), SlotsChart(row));
  for (const std::string& loop : row.counts->loops) html += "<pre>" + AsHtml(loop) + "</pre>\n";
  return html + "</details>\n";
}

std::string KernelSection(const RowList& rows, size_t number, const std::vector<Results>& runs) {
  const cli::CaseInfo& info = rows[0]->case_info;
  std::string html =
      fmt::format("<h2 id=kernel-{}>{}</h2>\n<p class=aside>{}</p>\n<div class=charts>\n", number,
                  AsHtml(rows[0]->kernel), AsHtml(info.Describe()));
  for (const RowList& place : Grouped(rows, &Row::Place)) html += CyclesChart(place);
  RowList shipped = rows;
  std::erase_if(shipped, [](const Row* row) { return row->is_peer() || row->isa == "C++"; });
  html += "</div>\n<div class=charts>\n";
  for (const RowList& place : Grouped(shipped, &Row::Place)) html += HistoryChart(place, runs);
  html += fmt::format(
      "</div>\n<div class=scroll><table>\n<tr><th>target<th>variant<th>exact"
      "<th class=number>cycles/{}<th>source<th class=number>bound<th class=number>formula"
      "<th class=number>instructions<th>limit\n",
      AsHtml(info.unit));
  for (const Row* row : rows) html += TableRow(*row);
  html += "</table></div>\n";
  for (const Row* row : rows) html += Loops(*row);
  return html;
}

std::string TableHtml(const Table& table) {
  const auto shown = std::span(table.rows).first(std::min(table.shown, table.rows.size()));
  std::string html = fmt::format("<h3>{}</h3>\n<div class=\"charts wide\">\n", AsHtml(table.title));
  for (const Plot& plot : table.plots) html += PlotChart(table, plot);
  html += "</div>\n<div class=scroll><table>\n<tr>";
  const auto kind = [&](size_t column) { return table.HasNumbers(column) ? " class=number" : ""; };
  std::vector<const char*> kinds;
  for (const std::string& heading : table.columns) {
    html += fmt::format("<th{}>{}", kinds.emplace_back(kind(kinds.size())), AsHtml(heading));
  }
  for (const std::vector<Cell>& row : shown) {
    html += "\n<tr>";
    for (size_t i = 0; i < row.size(); ++i) {
      html += fmt::format("<td{}>{}", kinds[i], AsHtml(CellText(row[i])));
    }
  }
  return html + "\n</table></div>\n";
}

std::string StudySection(const Findings& study, size_t number) {
  std::string html = fmt::format(
      "<h2 id=study-{}>study {}</h2>\n<p class=aside>{}</p>\n", number, AsHtml(study.study),
      AsHtml(fmt::format("{} · {}", study.date, fmt::join(study.context, " · "))));
  for (const std::string& line : study.conclusions) html += "<p>" + AsHtml(line) + "</p>\n";
  for (const Table& table : study.tables) html += TableHtml(table);
  return html;
}

}  // namespace

std::string ReportHtml(const std::vector<Results>& runs, const std::vector<Findings>& studies) {
  Results no_run;
  no_run.name = "Studies";
  const Results& latest = runs.empty() ? no_run : runs.back();
  RowList rows(latest.rows.size());
  std::ranges::transform(latest.rows, rows.begin(), [](const Row& row) { return &row; });
  std::string links;
  std::string sections;
  size_t number = 0;
  for (const RowList& kernel : Grouped(rows, &Row::kernel)) {
    links += fmt::format("<a href=#kernel-{}>{}</a>\n", ++number, AsHtml(kernel[0]->kernel));
    sections += KernelSection(kernel, number, runs);
  }
  for (const Findings& study : studies) {
    links += fmt::format("<a href=#study-{}>study {}</a>\n", ++number, AsHtml(study.study));
    sections += StudySection(study, number);
  }
  return fmt::format(
      fmt::runtime(kPage),
      fmt::arg("title", AsHtml(latest.suite.empty() ? latest.name : latest.suite)),
      fmt::arg("style", Asset("report.css")), fmt::arg("context", AsHtml(Context(latest))),
      fmt::arg("body", "<nav>\n" + links + "</nav>\n" + PeersChart(latest) + sections),
      fmt::arg("library", Asset("chart.min.js")));
}

}  // namespace slotbench::results
