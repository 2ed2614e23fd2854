#include "harness/results/charts.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "harness/cli/text_table.h"
#include "harness/results/escape.h"

namespace slotbench::results {
namespace {

using Json = nlohmann::json;

constexpr const char* kMeasuredColour = "#2f6fb3";
constexpr const char* kModelledColour = "#d9730d";
constexpr std::array kMarkers{"circle", "rect", "triangle", "rectRot", "star", "crossRot"};
constexpr std::array kPalette{"#2f6fb3", "#d9730d", "#2e8b57", "#b3261e", "#7b52ab",
                              "#1b9aaa", "#8c6d31", "#d6569e", "#5a6472"};

Json OrNull(std::optional<double> value) { return value ? Json(*value) : Json(); }

Json Bars(const std::string& label, const Json& values, const char* fill, const char* outline) {
  return {{"label", label},         {"data", values},   {"backgroundColor", fill},
          {"borderColor", outline}, {"borderWidth", 2}, {"borderSkipped", false},
          {"maxBarThickness", 16},  {"skipNull", true}};
}

Json MeasuredBars(const std::string& label, const Json& values) {
  return Bars(label, values, kMeasuredColour, kMeasuredColour);
}

Json ModelledBars(const std::string& label, const Json& values) {
  return Bars(label, values, "#d9730d22", kModelledColour);
}

Json Line(const std::string& label, const Json& values, const char* colour, bool modelled,
          size_t number) {
  return {{"label", label},
          {"data", values},
          {"borderColor", colour},
          {"backgroundColor", modelled ? "#00000000" : colour},
          {"borderDash", modelled ? Json{6, 4} : Json::array()},
          {"borderWidth", 2},
          {"pointStyle", kMarkers[number % kMarkers.size()]},
          {"pointRadius", 5},
          {"spanGaps", true}};
}

Json Axis(const std::string& title) { return {{"title", {{"display", true}, {"text", title}}}}; }

std::string FigureHtml(const std::string& caption, Json chart, size_t height) {
  Json& options = chart["options"];
  options["animation"] = false;
  options["maintainAspectRatio"] = false;
  options["plugins"]["legend"] = {
      {"position", "bottom"},
      {"labels", {{"boxWidth", 10}, {"usePointStyle", chart["type"] == "line"}}}};
  return fmt::format(
      "<figure><figcaption>{0}</figcaption><div style=\"height:{1}px\">"
      "<canvas role=\"img\" aria-label=\"{0}\" data-chart=\"{2}\"></canvas></div></figure>\n",
      AsHtml(caption), height, AsHtml(chart.dump()));
}

// Series with no value are left out.
std::string BarChart(const std::string& caption, const Json& labels, std::vector<Json> series,
                     const std::string& axis_title, bool may_be_logarithmic = true) {
  double least = 1e300;
  double most = 0;
  size_t bars = 0;
  std::erase_if(series, [&](const Json& one) {
    // Plain code has a formula of next to nothing, which must not set the scale.
    const bool sets_scale = one["label"] != "formula";
    const size_t before = bars;
    for (const Json& value : one["data"]) {
      if (value.is_null()) continue;
      ++bars;
      if (sets_scale && value > 0) least = std::min<double>(least, value);
      most = std::max<double>(most, value);
    }
    return bars == before;
  });
  if (series.empty()) return "";
  const bool logarithmic = may_be_logarithmic && most > 30 * least;
  Json axis = Axis(axis_title + (logarithmic ? " (log scale)" : ""));
  axis["ticks"] = {
      {"maxTicksLimit", 6}, {"maxRotation", 0}, {"format", {{"maximumSignificantDigits", 3}}}};
  if (logarithmic) axis.update({{"type", "logarithmic"}, {"min", least / 5}});
  const Json scales{{"x", axis},
                    {"y", {{"grid", {{"display", false}}}, {"ticks", {{"autoSkip", false}}}}}};
  return FigureHtml(caption,
                    {{"type", "bar"},
                     {"data", {{"labels", labels}, {"datasets", series}}},
                     {"options", {{"indexAxis", "y"}, {"scales", scales}}}},
                    100 + (labels[0].is_array() ? 24 : 12) * labels.size() + 14 * bars);
}

struct Series {
  std::string label;
  std::vector<std::pair<Cell, double>> points;
};

// In the order of their first points.
std::vector<Series> SeriesOf(const Table& table, const Plot& plot) {
  std::vector<Series> series;
  std::map<std::string, size_t> places;
  for (const std::vector<Cell>& row : table.rows) {
    for (const std::string& column : plot.y) {
      const std::optional<double> y = CellNumber(row[table.Column(column)]);
      if (!y) continue;
      std::string label = plot.y.size() > 1 || plot.by.empty() ? column : "";
      for (const std::string& by : plot.by) {
        const Cell& value = row[table.Column(by)];
        label +=
            (label.empty() ? "" : ", ") + (CellNumber(value) ? by + ' ' : "") + CellText(value);
      }
      const auto [place, is_new] = places.try_emplace(label, series.size());
      if (is_new) series.push_back({label, {}});
      series[place->second].points.emplace_back(row[table.Column(plot.x)], *y);
    }
  }
  return series;
}

std::string PlotBars(const std::vector<Series>& series, const Plot& plot, bool modelled) {
  Json labels = Json::array();
  std::map<std::string, size_t> places;
  std::vector<Json> bars;
  for (const Series& one : series) {
    Json values = Json::array();
    for (const auto& [x, y] : one.points) {
      const auto [place, is_new] = places.try_emplace(CellText(x), labels.size());
      if (is_new) labels.push_back(place->first);
      values[place->second] = y;
    }
    const std::string colour = kPalette[bars.size() % kPalette.size()];
    bars.push_back(
        Bars(one.label, values, (colour + (modelled ? "22" : "")).c_str(), colour.c_str()));
  }
  return BarChart(plot.y_title, labels, std::move(bars), plot.y_title, plot.log_y);
}

Json PlotAxis(const std::string& title, bool logarithmic) {
  Json axis = Axis(title + (logarithmic ? " (log scale)" : ""));
  axis["type"] = logarithmic ? "logarithmic" : "linear";
  axis["ticks"] = {
      {"maxTicksLimit", 9}, {"maxRotation", 0}, {"format", {{"maximumSignificantDigits", 3}}}};
  return axis;
}

std::string PlotLines(const std::vector<Series>& series, const Plot& plot, bool modelled) {
  Json lines = Json::array();
  for (const Series& one : series) {
    Json points = Json::array();
    for (const auto& [x, y] : one.points)
      points.push_back({{"x", OrNull(CellNumber(x))}, {"y", y}});
    const char* colour = kPalette[lines.size() % kPalette.size()];
    lines.push_back(Line(one.label, points, colour, modelled, lines.size()));
  }
  const Json scales{{"x", PlotAxis(plot.x, plot.log_x)}, {"y", PlotAxis(plot.y_title, plot.log_y)}};
  return FigureHtml(
      fmt::format("{} against {}", plot.y_title, plot.x),
      {{"type", "line"}, {"data", {{"datasets", lines}}}, {"options", {{"scales", scales}}}},
      320 + 8 * lines.size());
}

}  // namespace

std::string PlotChart(const Table& table, const Plot& plot) {
  const std::vector<Series> series = SeriesOf(table, plot);
  if (series.empty()) return "";
  return (table.HasNumbers(table.Column(plot.x)) ? PlotLines : PlotBars)(series, plot,
                                                                         table.modelled);
}

std::string CyclesChart(const RowList& rows) {
  Json labels;
  Json timed;
  Json modelled;
  Json bound;
  Json formula;
  std::string source;
  for (const Row* row : rows) {
    if (!row->has_figures()) continue;
    labels.push_back(row->variant);
    if (row->timing) source = row->timing->source;
    timed.push_back(row->timing ? Json(row->timing->cycles) : Json());
    modelled.push_back(row->counts ? OrNull(row->counts->cycles) : Json());
    bound.push_back(row->counts ? Json(row->counts->bound) : Json());
    formula.push_back(row->counts ? Json(row->counts->formula) : Json());
  }
  return BarChart(rows[0]->Place(), labels,
                  {MeasuredBars(source, timed), ModelledBars("modelled", modelled),
                   Bars("bound", bound, "#00000000", "#666666"),
                   Bars("formula", formula, "#00000000", "#b8b8b8")},
                  "cycles per " + rows[0]->case_info.unit);
}

std::string SlotsChart(const Row& row) {
  Json labels;
  Json loads;
  for (const auto& [slots, cycles] : row.counts->slots) {
    labels.push_back(slots);
    loads.push_back(cycles);
  }
  return BarChart(fmt::format("Slot use; the limit is {}", row.counts->bottleneck), labels,
                  {ModelledBars("modelled", loads)}, "busy cycles per " + row.case_info.unit,
                  false);
}

std::string PeersChart(const Results& results) {
  Json labels;
  Json timed;
  Json modelled;
  for (const Row& peer : results.rows) {
    if (!peer.is_peer() || !peer.Cycles()) continue;
    const Row* ours = nullptr;
    for (const Row* row : results.RunWith(peer)) {
      const bool beside = row->CyclesSource() == peer.CyclesSource() &&
                          (peer.timing || row->machine == peer.machine);
      if (!beside || row->is_peer() || row->exact != true || row->Cycles() <= 0) continue;
      if (ours == nullptr || row->Cycles() < ours->Cycles()) ours = row;
    }
    if (ours == nullptr) continue;
    const double ratio = *peer.Cycles() / *ours->Cycles();
    labels.push_back(Json::array(
        {peer.kernel, fmt::format("{}, {}: {}x", peer.variant, peer.target, cli::Figure(ratio))}));
    timed.push_back(peer.timing ? Json(ratio) : Json());
    modelled.push_back(peer.timing ? Json() : Json(ratio));
  }
  return BarChart("Speed beside the peers", labels,
                  {MeasuredBars("timed", timed), ModelledBars("modelled", modelled)},
                  "the peer's cycles over ours");
}

std::string HistoryChart(const RowList& rows, const std::vector<Results>& runs) {
  Json lines;
  for (const Row* row : rows) {
    Json values;
    double first = 0;
    int points = 0;
    for (const Results& run : runs) {
      const Row* then = run.FindSameJob(*row);
      const bool known =
          then != nullptr && then->CyclesSource() == row->CyclesSource() && then->Cycles() > 0;
      if (known && points++ == 0) first = *then->Cycles();
      values.push_back(known ? Json(100 * *then->Cycles() / first) : Json());
    }
    if (points < 2) continue;
    const char* colour = row->timing ? kMeasuredColour : kModelledColour;
    lines.push_back(Line(row->variant, values, colour, !row->timing, lines.size()));
  }
  if (lines.empty()) return "";
  Json labels;
  for (const Results& run : runs) {
    labels.push_back(run.commit.empty() ? run.date.substr(0, 10) : run.commit.substr(0, 7));
  }
  Json axis = Axis("cycles, % of the first");
  axis.update({{"suggestedMin", 95}, {"suggestedMax", 105}});
  return FigureHtml("History on " + rows[0]->Place(),
                    {{"type", "line"},
                     {"data", {{"labels", labels}, {"datasets", lines}}},
                     {"options", {{"scales", {{"y", axis}}}}}},
                    200 + 8 * lines.size());
}

}  // namespace slotbench::results
