// The experiments of the two stereo papers.

#include <fmt/format.h>

#include "harness/cli/job_pool.h"
#include "harness/cli/text_table.h"
#include "harness/studies/bench.h"
#include "harness/studies/least_costs.h"
#include "harness/studies/pictures.h"
#include "harness/studies/stereo_pairs.h"

namespace slotbench::studies {
namespace {

// What the papers state.
constexpr SadOptions kPaperSearch{.disparities = 128, .block = 21};
constexpr double kPaperCycles = 107;
constexpr double kPaperFormula = kPaperCycles / 2;  // It measured "more than twice" its formula.
constexpr int kPaperLeastCost = 29'106;
constexpr int kCitedFramesPerSecond = 36;

cli::Frames PairAt(const cli::ImagePair& pair, cli::Size size) {
  return {{Resized(pair.left, size), Resized(pair.right, size)},
          fmt::format("{}x{}", size.width, size.height)};
}

// Runs plain C++ and the library on the same job, for each of a list of settings.
class Summations {
 public:
  explicit Summations(const Options& options)
      : plain_(options, "host", StudySuite()), library_(options, "host") {}

  std::vector<Costs> Run(const std::vector<std::string>& methods,
                         const std::vector<SadOptions>& searches, const cli::Frames& frames) {
    std::vector<Experiment> plain;
    std::vector<Experiment> tuned;
    for (const SadOptions& search : searches) {
      const Settings settings{{"disparities", search.disparities}, {"block", search.block}};
      plain.push_back({"window_sums", methods, settings, &frames});
      tuned.push_back({"stereo_sad", {"tuned"}, settings, &frames});
    }
    std::vector<Costs> costs = plain_.Run(plain);
    auto row = costs.begin();
    for (Costs& library : library_.Run(tuned)) row++->merge(library);
    return costs;
  }

  const Bench& bench() const { return plain_; }

 private:
  Bench plain_;
  Bench library_;
};

void AddWindows(const Options& options, const cli::ImagePair& pair, Summations& summations,
                Findings& findings) {
  constexpr int kDisparities = 16;
  const cli::Frames frames = PairAt(pair, options.quick ? cli::Size{96, 32} : cli::Size{384, 288});
  const std::vector<std::string> methods{"brute-force", "row-sums", "integral", "running-sums"};
  Table table{"windows",
              fmt::format("Cycles per pixel against the window, at {} with {} disparities; only "
                          "tuned has SIMD",
                          frames.description, kDisparities),
              {"block", "brute-force", "row-sums", "integral", "running-sums", "tuned"}};
  const std::vector<std::string> variants(table.columns.begin() + 1, table.columns.end());
  table.plots = {{"block", variants, "cycles per pixel", {}, true, true}};
  table.modelled = summations.bench().modelled();
  std::vector<SadOptions> searches;
  for (const int block : options.Points<int>({3, 5, 9, 15, 21, 31}, {3, 15})) {
    searches.push_back({kDisparities, block});
  }
  const std::vector<Costs> costs = summations.Run(methods, searches, frames);
  for (size_t i = 0; i < costs.size(); ++i) {
    std::vector<Cell>& row = table.rows.emplace_back(1, searches[i].block);
    for (const std::string& variant : variants)
      row.emplace_back(CyclesPerUnit(costs[i].at(variant)));
  }
  const auto growth = [&](const char* method) {
    return cli::Figure(CyclesPerUnit(costs.back().at(method)) / CyclesPerUnit(costs[0].at(method)));
  };
  findings.conclusions.push_back(fmt::format(
      "From block {} to {}, brute force grows {} times, row sums {}, the integral {} and running "
      "sums {}.",
      searches[0].block, searches.back().block, growth("brute-force"), growth("row-sums"),
      growth("integral"), growth("running-sums")));
  findings.tables.push_back(std::move(table));
}

void AddFrameRates(const Options& options, const cli::ImagePair& pair, Summations& summations,
                   Findings& findings) {
  const cli::Frames frames =
      PairAt(pair, options.quick ? cli::Size{128, 48} : cli::Size{1024, 768});
  const std::vector<std::string> lines{"integral", "running-sums", "tuned", "the paper cites"};
  Table table{
      "frames",
      fmt::format("Frames per second at {} with block {}, on one thread; only tuned has SIMD",
                  frames.description, kPaperSearch.block),
      {"disparities", lines[0], lines[1], lines[2], lines[3]},
      {{"disparities", lines, "frames per second", {}, true, true}},
      summations.bench().modelled()};
  std::vector<SadOptions> searches;
  for (const int disparities : options.Points<int>({16, 32, 64}, {16})) {
    searches.push_back({disparities, kPaperSearch.block});
  }
  std::vector<std::string> rates;
  const std::vector<Costs> costs = summations.Run({lines[0], lines[1]}, searches, frames);
  for (size_t i = 0; i < costs.size(); ++i) {
    const auto rate = [&](size_t line) { return 1 / Seconds(costs[i].at(lines[line])); };
    table.rows.push_back({searches[i].disparities, rate(0), rate(1), rate(2),
                          options.quick ? Cell() : kCitedFramesPerSecond});
    rates.push_back(fmt::format("{} with {} disparities", cli::Figure(std::max(rate(0), rate(1))),
                                searches[i].disparities));
  }
  findings.conclusions.push_back(fmt::format("With no SIMD, frames per second at {} are {}.",
                                             frames.description, fmt::join(rates, ", ")));
  findings.tables.push_back(std::move(table));
}

void AddVectorSteps(const Options& options, const cli::ImagePair& pair, Findings& findings) {
  const cli::Frames frames = PairAt(pair, options.quick ? cli::Size{160, 24} : cli::Size{640, 480});
  const Experiment steps{"stereo_sad",
                         {"paper-int32", "paper-transposed", "paper", "tuned"},
                         {{"disparities", kPaperSearch.disparities}, {"block", kPaperSearch.block}},
                         &frames};
  Bench bench(options, "ev6x");
  const Costs costs = bench.Run({steps})[0];
  Costs in_order;
  if (const auto& modelled = costs.at("tuned").modelled; modelled && !modelled->schedule.empty()) {
    Options simple_compiler = options;
    simple_compiler.measure.policy = model::Policy::kInOrder;
    in_order = Bench(simple_compiler, "ev6x").Run({steps})[0];
  }
  Table table{"steps",
              fmt::format("Cycles per pixel of the paper's three vector steps, at {} with {} "
                          "disparities and block {}; {}",
                          frames.description, kPaperSearch.disparities, kPaperSearch.block,
                          bench.Describe()),
              {"variant", "formula", "cycles", "in order", "paper's formula", "paper's EV6x"},
              {{"variant", {"formula", "cycles", "in order", "paper's EV6x"}, "cycles per pixel"}},
              bench.modelled()};
  for (const std::string& variant : steps.variants) {
    const cli::Record& record = costs.at(variant);
    const bool published = variant == "paper";
    table.rows.push_back({variant, record.modelled ? record.modelled->formula : Cell(),
                          CyclesPerUnit(record),
                          in_order.empty() ? Cell() : CyclesPerUnit(in_order.at(variant)),
                          published ? fmt::format("under {}", kPaperFormula) : Cell(),
                          published ? kPaperCycles : Cell()});
  }
  findings.tables.push_back(std::move(table));
}

void AddLeastCosts(const Options& options, const std::vector<NamedPair>& pairs,
                   Findings& findings) {
  const std::vector<int> blocks =
      options.Points<int>({kPaperSearch.block, 31}, {kPaperSearch.block});
  const int disparities = options.quick ? 16 : kPaperSearch.disparities;
  Table table{"costs",
              fmt::format("Least costs over {} disparities, and the pixels that 16 bits get wrong",
                          disparities),
              {"scene", "block", "pixels", "median", "99%", "largest", "paper's largest",
               "overflow somewhere", "wrong if wrapped", "wrong if saturated"},
              {{"scene", {"largest"}, "the largest least cost", {"block"}}}};
  table.rows.resize(blocks.size() * pairs.size());
  cli::ForEachIndex("least costs", table.rows.size(), [&](size_t i) {
    const NamedPair& pair = pairs[i % pairs.size()];
    const int block = blocks[i / pairs.size()];
    const LeastCosts least = FindLeastCosts(pair.load(), {disparities, block});
    const size_t pixels = least.sorted.size();
    table.rows[i] = {pair.name,
                     block,
                     static_cast<int>(pixels),
                     least.sorted[pixels / 2],
                     least.sorted[pixels * 99 / 100],
                     least.sorted.back(),
                     block == kPaperSearch.block ? kPaperLeastCost : Cell(),
                     least.overflowing,
                     least.wrong_wrapped,
                     least.wrong_saturated};
  });
  const auto total = [&](const char* column) {
    int64_t sum = 0;
    for (size_t i = 0; i < pairs.size(); ++i)
      sum += std::get<int>(table.rows[i][table.Column(column)]);
    return sum;
  };
  findings.conclusions.push_back(fmt::format(
      "At block {}, plain 16-bit sums get {} of {} pixels wrong, and saturated ones {}.", blocks[0],
      total("wrong if wrapped"), total("pixels"), total("wrong if saturated")));
  findings.tables.push_back(std::move(table));
}

}  // namespace

Findings StudyStereo(Session& session) {
  const Options& options = session.options;
  const std::vector<NamedPair> pairs = FindPairs(options.data);
  const cli::ImagePair first = pairs[0].load();
  Findings findings;
  Summations summations(options);
  AddWindows(options, first, summations, findings);
  AddFrameRates(options, first, summations, findings);
  AddVectorSteps(options, first, findings);
  AddLeastCosts(options, pairs, findings);
  findings.context = {fmt::format("cycles are for {}, resized", pairs[0].name),
                      summations.bench().Describe()};
  return findings;
}

}  // namespace slotbench::studies
