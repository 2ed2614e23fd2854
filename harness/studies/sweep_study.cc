// Every kernel in the cases that it was not tuned for, worst first.

#include <fmt/core.h>

#include <span>

#include "harness/studies/sweep_cases.h"

namespace slotbench::studies {
namespace {

constexpr int64_t kVgaPixels = 640 * 480;

// A case may cost this many times its best neighbour before it is a gap.
constexpr double kAllowance = 2;

struct SweepCell {
  std::string kernel;
  std::string target;
  std::string compiler;
  std::string name;
  bool usual_work = false;
  std::optional<cli::Record> ours = {};
  std::optional<cli::Record> peer = {};  // The fastest.
  std::optional<double> bound = {};
  std::string remark = {};
  std::optional<double> over_best = {};

  // Smaller frames are mostly set-up and margins.
  bool Large(const SweepRange& range) const {
    const int64_t pixels = int64_t{ours->case_info.width} * ours->case_info.height;
    return pixels == 0 ||
           pixels >= std::min(kVgaPixels, int64_t{range.usual.width} * range.usual.height);
  }

  // A unit's work grows in proportion to these parameters.
  double CyclesPerWork() const {
    double cycles = CyclesPerUnit(*ours);
    for (const char* scale : {"disparities", "pairs", "bytes"}) {
      const auto parameter = ours->case_info.params.find(scale);
      if (parameter != ours->case_info.params.end()) cycles /= parameter->second;
    }
    return cycles;
  }

  std::optional<double> PeerRatio() const {
    if (!ours || !peer) return std::nullopt;
    return CyclesPerUnit(*peer) / CyclesPerUnit(*ours);
  }

  // Over 1, it is a gap.
  double Distance() const {
    if (!ours) return std::numeric_limits<double>::infinity();
    return std::max(PeerRatio() ? 1 / *PeerRatio() : 0, over_best.value_or(0) / kAllowance);
  }
};

SweepCell Judge(const SweepCase& one, const Costs& costs, const Bench& bench) {
  const std::string& target = bench.target().name;
  SweepCell cell{one.experiment.kernel, target, bench.plan().compilers.at(target), one.name,
                 one.usual_work};
  for (const auto& [variant, record] : costs) {
    const bool peer = record.isa.empty();
    if (!record.Cycles()) {
      if (record.verdict == cli::Verdict::kWrong && !peer) {
        throw cli::Failure(cli::ExitStatus::kWrongResult,
                           fmt::format("{} {} on {}, {}: {}", cell.kernel, variant, target,
                                       cell.name, record.reason));
      }
      if (record.verdict != cli::Verdict::kSkipped) cell.remark = variant + ": " + record.reason;
    } else if (variant == "copy") {
      if (record.timed) cell.bound = record.Cycles();
    } else if (auto& best = peer ? cell.peer : cell.ours;
               !best || record.Cycles() < best->Cycles()) {
      best = record;
    }
  }
  if (cell.ours && cell.ours->modelled) cell.bound = cell.ours->modelled->bound;
  return cell;
}

SweepRange RangeOf(const Options& options, const Bench& bench) {
  const bool timed = !bench.modelled();
  SweepRange range{timed ? cli::Size{640, 480} : cli::Size{320, 240},
                   timed ? int64_t{7680} * 4320 : kVgaPixels, timed, options.quick};
  if (options.quick) range = {{67, 49}, int64_t{67} * 49, timed, true};
  if (!options.largest.empty()) {
    const cli::Size largest = cli::ParseSize(options.largest);
    range.most_pixels = int64_t{largest.width} * largest.height;
  }
  return range;
}

void SweepTarget(Bench& bench, const SweepRange& range, SweepFrames& frames,
                 std::vector<SweepCell>& cells) {
  const auto run = [&](const std::vector<SweepCase>& cases) {
    std::vector<Experiment> experiments(cases.size());
    std::ranges::transform(cases, experiments.begin(), &SweepCase::experiment);
    const std::vector<Costs> costs = bench.Try(experiments);
    for (size_t i = 0; i < cases.size(); ++i) cells.push_back(Judge(cases[i], costs[i], bench));
  };
  std::vector<const cli::KernelInfo*> kernels;
  std::vector<SweepCase> cases;
  for (const cli::Job& job : bench.plan().jobs) {
    SweepCase usual = UsualCase(job.kernel, range, frames);
    if (usual.experiment.variants.empty()) continue;
    kernels.push_back(&job.kernel);
    cases.push_back(std::move(usual));
  }
  const size_t first = cells.size();
  run(cases);
  cases.clear();
  for (size_t i = 0; i < kernels.size(); ++i) {
    const std::optional<cli::Record>& usual = cells[first + i].ours;
    if (!usual) continue;
    std::ranges::move(OtherCases(*kernels[i], usual->case_info.width > 0, range, frames),
                      std::back_inserter(cases));
  }
  run(cases);
}

// The neighbours of a cell are its kernel's large cases of the usual work on its target, by any
// compiler.
void CompareNeighbours(const SweepRange& range, std::span<SweepCell> cells) {
  std::map<std::string, double> best;
  for (const SweepCell& cell : cells) {
    if (!cell.ours || !cell.usual_work || !cell.Large(range)) continue;
    double& least = best.try_emplace(cell.kernel, cell.CyclesPerWork()).first->second;
    least = std::min(least, cell.CyclesPerWork());
  }
  for (SweepCell& cell : cells) {
    if (cell.ours && cell.Large(range))
      cell.over_best = cell.CyclesPerWork() / best.at(cell.kernel);
  }
}

std::vector<std::string> TargetsToSweep(const cli::MeasureOptions& measure,
                                        const std::filesystem::path& suite) {
  const cli::Selection& selection = measure.selection;
  if (!selection.targets.empty()) return selection.targets;
  if (!selection.device.url.empty() || !selection.board.empty() || !measure.machines.empty())
    return {""};
  std::vector<std::string> names;
  for (const cli::Target& target : cli::OpenSuite(suite).targets) {
    if (target.by_default) names.push_back(target.name);
  }
  return names;
}

Table CellsTable(std::vector<SweepCell> cells) {
  std::ranges::sort(cells, std::greater(), &SweepCell::Distance);
  Table table{"cells",
              "The cases, worst first. Cycles are per unit; a timed bound is `copy`",
              {"kernel", "target", "compiler", "case", "cycles", "bound", "peer", "peer/ours",
               "over best", "remark"},
              {},
              false,
              25};
  for (const SweepCell& cell : cells) {
    table.rows.push_back({cell.kernel, cell.target, cell.compiler, cell.name,
                          cell.ours ? CellOf(cell.ours->Cycles()) : Cell(), CellOf(cell.bound),
                          cell.peer ? cell.peer->variant : Cell(), CellOf(cell.PeerRatio()),
                          CellOf(cell.over_best), cell.remark});
  }
  return table;
}

Table KernelsTable(const std::vector<SweepCell>& cells) {
  Table table{"kernels",
              "The worst of each kernel's cases",
              {"kernel", "target", "least peer/ours", "most over best"},
              {{"kernel",
                {"least peer/ours"},
                "the least of the peer's cycles over ours",
                {"target"},
                false,
                true},
               {"kernel",
                {"most over best"},
                "the most cycles over the best case's",
                {"target"},
                false,
                true}}};
  std::map<std::pair<std::string, std::string>, std::array<std::optional<double>, 2>> worst;
  for (const SweepCell& cell : cells) {
    auto& [ratio, over_best] = worst[{cell.kernel, cell.target}];
    if (cell.PeerRatio() && (!ratio || cell.PeerRatio() < ratio)) ratio = cell.PeerRatio();
    over_best = std::max(over_best, cell.over_best);
  }
  for (const auto& [key, figures] : worst) {
    table.rows.push_back({key.first, key.second, CellOf(figures[0]), CellOf(figures[1])});
  }
  return table;
}

}  // namespace

Findings StudySweep(Session& session) {
  Options options = session.options;
  if (options.suites.empty()) options.suites = {""};
  SweepFrames frames(options.data);
  Findings findings;
  std::vector<SweepCell> cells;
  for (const std::string& target : TargetsToSweep(session.options.measure, options.suites[0])) {
    if (!target.empty()) options.measure.selection.targets = {target};
    const size_t first = cells.size();
    SweepRange range{};
    for (const std::filesystem::path& suite : options.suites) {
      Bench bench(options, target, suite);
      range = RangeOf(options, bench);
      SweepTarget(bench, range, frames, cells);
      if (&suite != options.suites.data()) continue;
      findings.context.push_back(fmt::format("{}; the usual frame is {}x{}", bench.Describe(),
                                             range.usual.width, range.usual.height));
    }
    CompareNeighbours(range, std::span(cells).subspan(first));
  }
  const auto count = [&](const auto& holds) { return std::ranges::count_if(cells, holds); };
  findings.tables = {KernelsTable(cells), CellsTable(cells)};
  findings.conclusions = {fmt::format(
      "Of {} cases, {} are slower than a peer, {} cost over twice their best neighbour, and {} "
      "gave no figure.",
      cells.size(), count([](const SweepCell& cell) { return cell.PeerRatio().value_or(1) < 1; }),
      count([](const SweepCell& cell) { return cell.over_best > kAllowance; }),
      count([](const SweepCell& cell) { return !cell.ours; }))};
  return findings;
}

}  // namespace slotbench::studies
