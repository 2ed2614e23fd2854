// The thesis's chapter 5: should a camera send a JPEG, or analyse the image and send features?

#include <fmt/format.h>

#include "harness/cli/energy.h"
#include "harness/cli/text_table.h"
#include "harness/studies/bench.h"
#include "harness/studies/curves.h"
#include "harness/studies/rate_grid.h"
#include "harness/studies/suite/jpeg.h"

namespace slotbench::studies {
namespace {

// One setting of a strategy; the figures are means for an image.
struct Choice {
  std::string setting;
  double rate;
  double map;
  double seconds = 0;
};

struct Strategy {
  std::string name;
  std::vector<Choice> choices;  // In order of rate.
};

struct Camera {
  double watts;
  double joules_per_bit;

  double Computing(const Choice& choice) const {
    return cli::EstimateJoules(choice.seconds, watts);
  }
  double Radio(const Choice& choice) const { return choice.rate * joules_per_bit; }
  double Millijoules(const Choice& choice) const {
    return 1e3 * (Computing(choice) + Radio(choice));
  }
};

// The few queries that the processor's time is measured on.
std::vector<cli::Frames> SampleQueries(const RetrievalSet& set, size_t wanted) {
  const size_t count = std::min(wanted, set.queries.size());
  std::vector<cli::Frames> samples;
  for (size_t i = 0; i < count; ++i) {
    const Picture& query = set.queries[(2 * i + 1) * set.queries.size() / (2 * count)];
    samples.push_back({{query.load()}, query.name});
  }
  return samples;
}

// Runs each experiment on every sample, and gives the mean seconds by experiment and variant.
std::vector<std::map<std::string, double>> MeanSeconds(Bench& bench,
                                                       const std::vector<Experiment>& experiments,
                                                       const std::vector<cli::Frames>& samples) {
  std::vector<Experiment> all;
  for (const Experiment& experiment : experiments) {
    for (const cli::Frames& sample : samples) all.emplace_back(experiment).frames = &sample;
  }
  const std::vector<Costs> costs = bench.Run(all);
  std::vector<std::map<std::string, double>> means(experiments.size());
  for (size_t i = 0; i < costs.size(); ++i) {
    for (const auto& [variant, record] : costs[i]) {
      means[i / samples.size()][variant] += Seconds(record) / static_cast<double>(samples.size());
    }
  }
  return means;
}

// What the server sees, and how many bits that took.
cli::GreyImage ThroughJpeg(const cli::GreyImage& image, int quality, double& bits) {
  JpegEncoder encoder;
  const std::span<const uint8_t> file = encoder.Encode(image.view(), quality);
  auto decoded = cli::GreyImage::Blank(image.width, image.height);
  const std::unique_ptr<void, int (*)(tjhandle)> decoder(tjInitDecompress(), tjDestroy);
  if (file.empty() || tjDecompress2(decoder.get(), file.data(), file.size(), decoded.pixels.data(),
                                    image.width, image.width, image.height, TJPF_GRAY, 0) != 0) {
    throw std::runtime_error(tjGetErrorStr());
  }
  bits = 8 * static_cast<double>(file.size());
  return decoded;
}

Choice ScoreJpeg(const RateGrid& grid, int quality, float ratio) {
  const std::string setting = fmt::format("quality {}", quality);
  std::vector<double> rates(grid.set.queries.size());
  const std::vector<Features> queries = DescribeAll(
      "JPEG of " + setting, grid.set.queries, [&](const cli::GreyImage& image, size_t i) {
        return Describe(grid.brisk, ThroughJpeg(image, quality, rates[i]));
      });
  return {setting, Mean(rates),
          Mean(Retrieve(grid.set, grid.database, queries, {grid.brisk.max_keypoints}, ratio)[0])};
}

// Costing is slow under QEMU, so a point must gain something on the last.
std::vector<RatePoint> WorthCosting(const RateGrid& grid) {
  const std::vector<RatePoint> envelope = grid.Envelope();
  std::vector<RatePoint> points;
  for (const RatePoint& point : envelope) {
    if (points.empty() || point.map > points.back().map + 0.03 || &point == &envelope.back()) {
      points.push_back(point);
    }
  }
  return points;
}

// With the library's BRISK, and with the thesis's. Both code their descriptors by the library.
std::array<Strategy, 2> CostFeatures(const RateGrid& grid, Bench& bench,
                                     const std::vector<cli::Frames>& samples) {
  const BriskOptions& brisk = grid.brisk;
  const std::vector<RatePoint> points = WorthCosting(grid);
  std::vector<Experiment> experiments;
  for (const RatePoint& at : points) {
    Settings settings{{"keep", at.keypoints}, {"bits", at.bits}};
    experiments.push_back({"descriptor_encode", {"tuned"}, settings, nullptr});
    settings.insert(
        {{"threshold", brisk.threshold},
         {"octaves", brisk.octaves},
         {"interpolate", int{brisk.interpolate_layers}},
         {"upright", int{brisk.upright}},
         {"pattern_percent", static_cast<int>(std::lround(100 * brisk.pattern_scale))}});
    experiments.push_back({"brisk", {"tuned", "paper"}, settings, nullptr});
  }
  auto seconds = MeanSeconds(bench, experiments, samples);
  std::array<Strategy, 2> strategies{{{"features", {}}, {"features, thesis's BRISK", {}}}};
  for (size_t i = 0; i < points.size(); ++i) {
    const RatePoint& at = points[i];
    const std::string setting = fmt::format("{} of {} bits", at.keypoints, at.bits);
    const double coding = seconds[2 * i]["tuned"];
    strategies[0].choices.push_back(
        {setting, at.rate, at.map, coding + seconds[2 * i + 1]["tuned"]});
    strategies[1].choices.push_back(
        {setting, at.rate, at.map, coding + seconds[2 * i + 1]["paper"]});
  }
  return strategies;
}

template <class Point>
Curve CurveOf(const Strategy& strategy, const Point& point) {
  Curve curve(strategy.choices.size());
  std::ranges::transform(strategy.choices, curve.begin(), point);
  return curve;
}

Curve EnergyByRate(const Strategy& strategy, const Camera& camera) {
  Curve curve = CurveOf(
      strategy, [&](const Choice& one) { return CurvePoint{one.rate, camera.Millijoules(one)}; });
  std::ranges::sort(curve, {}, &CurvePoint::x);
  return curve;
}

Curve EnergyByMap(const Strategy& strategy, const Camera& camera) {
  return CheapestToReach(CurveOf(
      strategy, [&](const Choice& one) { return CurvePoint{one.map, camera.Millijoules(one)}; }));
}

// Such as "features win from 0 to 0.710; JPEG wins from 0.710 to 0.850".
std::string DescribeLeads(const Curve& features, const Curve& jpeg) {
  constexpr std::array<std::array<const char*, 2>, 2> kWords{
      {{"only features serve", "features win"}, {"only JPEG serves", "JPEG wins"}}};
  std::vector<std::string> parts;
  std::vector<std::string> crossings;
  bool was_opposed = false;
  for (const Lead& lead : FindLeads(features, jpeg)) {
    if (was_opposed && lead.opposed) crossings.push_back(cli::Figure(lead.from));
    was_opposed = lead.opposed;
    parts.push_back(fmt::format("{} from {} to {}", kWords[lead.winner][lead.opposed ? 1 : 0],
                                cli::Figure(lead.from), cli::Figure(lead.to)));
  }
  return fmt::format("{}. They {}{}.", fmt::join(parts, "; "),
                     crossings.empty() ? "do not cross" : "cross at ",
                     fmt::join(crossings, " and "));
}

Table ChoicesTable(const std::vector<Strategy>& strategies, const Camera& camera) {
  Table table{
      "strategies",
      "Estimated energy for an image. The thesis's JPEG took 22 to 34 ms",
      {"strategy", "setting", "bits per image", "MAP", "ms", "computing mJ", "radio mJ", "mJ"},
      {{"bits per image", {"mJ"}, "estimated mJ", {"strategy"}, true, true},
       {"bits per image", {"MAP"}, "MAP", {"strategy"}, true}}};
  for (const Strategy& strategy : strategies) {
    for (const Choice& one : strategy.choices) {
      table.rows.push_back({strategy.name, one.setting, one.rate, one.map, 1e3 * one.seconds,
                            1e3 * camera.Computing(one), 1e3 * camera.Radio(one),
                            camera.Millijoules(one)});
    }
  }
  return table;
}

Table EqualMapTable(const std::vector<Strategy>& strategies, const Camera& camera) {
  Table table{"map", "The least estimated mJ that reach a MAP", {"MAP"}};
  std::vector<Curve> curves;
  for (const Strategy& strategy : strategies) {
    table.columns.push_back(strategy.name);
    curves.push_back(EnergyByMap(strategy, camera));
  }
  table.plots = {
      {"MAP", {table.columns.begin() + 1, table.columns.end()}, "estimated mJ", {}, false, true}};
  for (const double map : {0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 1.0}) {
    std::vector<Cell> row{map};
    for (const Curve& curve : curves) row.push_back(CellOf(ValueAt(curve, map)));
    if (std::ranges::count(row, Cell()) < std::ssize(curves)) table.rows.push_back(row);
  }
  return table;
}

}  // namespace

Findings StudyEnergy(Session& session) {
  const Options& options = session.options;
  const std::vector<cli::Frames> samples =
      SampleQueries(OpenRetrievalSet(options), options.quick ? 1 : 3);

  // The target goes first, so that a missing one or an unknown power shows at once.
  const std::vector<int> qualities = options.Points<int>({1, 3, 5, 10, 20, 50}, {3, 50});
  std::vector<Experiment> encodings;
  encodings.reserve(qualities.size());
  for (const int quality : qualities) {
    encodings.push_back({"jpeg", {"libjpeg-turbo"}, {{"quality", quality}}, nullptr});
  }
  Bench jpeg_bench(options, "armv7", StudySuite());
  auto jpeg_seconds = MeanSeconds(jpeg_bench, encodings, samples);
  const Camera camera{jpeg_bench.Watts(), 1e-6 * options.radio_microjoules};

  const RateGrid& grid = RatesOf(session);
  Strategy jpeg{"JPEG", {}};
  for (size_t i = 0; i < qualities.size(); ++i) {
    jpeg.choices.push_back(ScoreJpeg(grid, qualities[i], options.ratio));
    jpeg.choices.back().seconds = jpeg_seconds[i]["libjpeg-turbo"];
  }
  Bench bench(options, "armv7");
  const auto [features, by_thesis] = CostFeatures(grid, bench, samples);

  Findings findings;
  findings.context = grid.Context(options);
  findings.context.push_back(
      fmt::format("{}, on {} of the queries", bench.Describe(), samples.size()));
  findings.context.push_back(fmt::format("{} W, and {} microjoules for each bit sent", camera.watts,
                                         options.radio_microjoules));
  const std::vector<Strategy> strategies{jpeg, features, by_thesis};
  findings.tables = {ChoicesTable(strategies, camera), EqualMapTable(strategies, camera)};
  for (Table& table : findings.tables) table.modelled = bench.modelled();
  findings.conclusions = {
      "At equal bits per image, " +
          DescribeLeads(EnergyByRate(features, camera), EnergyByRate(jpeg, camera)),
      "At equal MAP with the thesis's BRISK, " +
          DescribeLeads(EnergyByMap(by_thesis, camera), EnergyByMap(jpeg, camera)),
      "At equal MAP, " + DescribeLeads(EnergyByMap(features, camera), EnergyByMap(jpeg, camera))};
  return findings;
}

}  // namespace slotbench::studies
