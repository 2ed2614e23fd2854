// Prints the tables of docs/validation.md: all of them, or those named on the command line. The
// exit status is 1 if the model misses what a table holds it to.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "cycle_model/estimate.h"
#include "harness/cli/record.h"
#include "harness/cli/source_lines.h"
#include "harness/cli/text_table.h"
#include "harness/cli/verdicts.h"
#include "harness/validation/hexagon.h"
#include "harness/validation/mca.h"

namespace slotbench::validation {
namespace {

using cli::Figure;
using model::Policy;

cli::Measurement MeasureOrThrow(const cli::MeasureOptions& options) {
  cli::Measurement measurement = cli::Measure(options);
  for (const auto& [target, reason] : measurement.plan.unavailable) {
    throw std::runtime_error(fmt::format("target {} is unavailable: {}", target, reason));
  }
  return measurement;
}

bool Hexagon() {
  constexpr double kMostMeanError = 0.10;
  const auto compiled = CompileForHexagon(SLOTBENCH_LOOPS_SOURCE);
  cli::MeasureOptions options;
  options.selection.suite = SLOTBENCH_LOOPS_SUITE;
  options.machines = {"hvx"};
  const cli::Measurement measurement = MeasureOrThrow(options);

  fmt::print(
      "| Loop | Resource bound | Recurrence bound | Model's interval | Clang's packets | Error | "
      "Clang's own interval |\n");
  fmt::print("|---|---:|---:|---:|---:|---:|---:|\n");
  double total_error = 0;
  for (size_t i = 0; i < measurement.results.size(); ++i) {
    const cli::JobResult& result = measurement.results[i];
    const model::Estimate estimate = model::EstimateCycles(
        result.outcomes.at("reference").profile.value(), result.machines[0], Policy::kPipelined);
    const model::Schedule& loop =
        *std::ranges::max_element(estimate.blocks, {}, &model::BlockEstimate::cycles)->schedule;
    const std::string& name = measurement.plan.jobs[i].kernel.name;
    const double error = 1.0 * loop.interval / compiled.at(name).packets - 1;
    total_error += std::abs(error);
    fmt::print("| `{}` | {} | {} | {} | {} | {:+.0f}% | {} |\n", name,
               model::ResourceBound(loop.graph), model::RecurrenceBound(loop.graph), loop.interval,
               compiled.at(name).packets, 100 * error, compiled.at(name).interval);
  }
  const double mean = total_error / static_cast<double>(measurement.results.size());
  fmt::print("\nMean absolute error over {} loops: {:.1f}%.\n", measurement.results.size(),
             100 * mean);
  return mean < kMostMeanError;
}

// Each loop that takes a tenth of a tuned kernel's cycles. With LLVM's own costs, the model must
// agree with llvm-mca.
bool Mca() {
  constexpr double kLeastShare = 0.1;
  constexpr double kMostMeanError = 0.15;
  cli::MeasureOptions options;
  options.selection.variants = {"tuned"};
  options.selection.targets = {"aarch64"};
  options.selection.size = "320x240";
  options.machines = {"cortex-a53", SLOTBENCH_A53_BY_LLVM};
  cli::Measurement measurement = MeasureOrThrow(options);

  fmt::print(
      "| Kernel | Loop | Instructions | llvm-mca | Model | Error | With LLVM's costs | Error |\n"
      "|---|---|---:|---:|---:|---:|---:|---:|\n");
  std::array<double, 2> total_errors{};
  std::set<uint64_t> seen;  // Kernels share loops.
  for (size_t i = 0; i < measurement.results.size(); ++i) {
    const cli::Job& job = measurement.plan.jobs[i];
    cli::JobResult& result = measurement.results[i];
    model::Profile& profile = result.outcomes.at("tuned").profile.value();
    cli::AddSourceLines(job.target.runner, profile);
    const std::array estimates{
        model::EstimateCycles(profile, result.machines[0], Policy::kInOrder),
        model::EstimateCycles(profile, result.machines[1], Policy::kInOrder)};
    for (size_t b = 0; b < profile.blocks.size(); ++b) {
      const model::Block& block = profile.blocks[b];
      if (!block.is_loop() ||
          estimates[0].blocks[b].cycles < kLeastShare * *estimates[0].compute_cycles ||
          !seen.insert(block.instructions[0].address).second) {
        continue;
      }
      const double mca = SimulateWithMca(job.target.runner, block);
      fmt::print("| `{}` | {} | {} | {:.0f} |", job.kernel.name,
                 std::filesystem::path(block.line).filename().string(), block.instructions.size(),
                 mca);
      for (size_t m = 0; m < estimates.size(); ++m) {
        const int interval = estimates[m].blocks[b].schedule->interval;
        total_errors[m] += std::abs(interval / mca - 1);
        fmt::print(" {} | {:+.0f}% |", interval, 100 * (interval / mca - 1));
      }
      fmt::print("\n");
    }
  }
  const auto loops = static_cast<double>(seen.size());
  fmt::print("\nMean absolute error over {} loops: {:.1f}%; with LLVM's costs, {:.1f}%.\n", loops,
             100 * total_errors[0] / loops, 100 * total_errors[1] / loops);
  return total_errors[1] / loops < kMostMeanError;
}

bool X86() {
  cli::MeasureOptions options;
  options.selection.targets = {"x86-avx2"};
  fmt::print(
      "| Kernel | Variant | Machine | Bound | Cycles on the host | Bound / cycles "
      "|\n|---|---|---|---:|---:|---:|\n");
  bool held = true;
  for (const cli::Record& row : cli::MakeRecords(MeasureOrThrow(options), Policy::kPipelined)) {
    if (cli::StatusOf(row.verdict) != cli::ExitStatus::kSuccess)
      throw std::runtime_error(row.reason);
    if (!row.modelled || !row.timed) continue;
    const double ratio = row.modelled->bound / row.timed->cycles;
    held = held && ratio <= 1;
    fmt::print("| `{}` | `{}` | {} | {} | {} | {:.2f} |\n", row.kernel, row.variant,
               row.modelled->machine, Figure(row.modelled->bound), Figure(row.timed->cycles),
               ratio);
  }
  return held;
}

// Nothing is held to the paper's figures, since it does not say at what size it measured them.
bool Paper() {
  cli::MeasureOptions options;
  options.selection.kernels = {"stereo_sad"};
  options.selection.variants = {"paper-int32", "paper-transposed", "paper", "tuned"};
  options.selection.targets = {"ev6x"};
  options.selection.settings = {"disparities=128", "block=21"};
  options.selection.size = "1920x1080";
  const cli::Measurement measurement = MeasureOrThrow(options);
  const std::vector<cli::Record> pipelined = cli::MakeRecords(measurement, Policy::kPipelined);
  const std::vector<cli::Record> in_order = cli::MakeRecords(measurement, Policy::kInOrder);
  fmt::print(
      "| Variant | Formula | Bound | Pipelined | In order | DMA bytes | Fits "
      "|\n|---|---:|---:|---:|---:|---:|---|\n");
  for (size_t i = 0; i < pipelined.size(); ++i) {
    const cli::ModelledFigures& best = pipelined[i].modelled.value();
    fmt::print("| `{}` | {} | {} | {} | {} | {} | {} |\n", pipelined[i].variant,
               Figure(best.formula), Figure(best.bound), Figure(*best.cycles),
               Figure(*in_order[i].modelled.value().cycles), Figure(best.memory_bytes),
               *best.fits ? "yes" : "no");
  }
  return true;
}

int Main(std::vector<std::string> names) {
  const std::map<std::string, bool (*)()> tables{
      {"hexagon", Hexagon}, {"mca", Mca}, {"paper", Paper}, {"x86", X86}};
  if (names.empty()) {
    names = {"hexagon", "mca", "x86", "paper"};
    if (std::ranges::count(cli::OpenSuite({}).targets, "x86-avx2", &cli::Target::name) == 0) {
      std::erase(names, "x86");
    }
  }
  bool held = true;
  for (const std::string& name : names) {
    if (!tables.contains(name)) {
      fmt::print(stderr, "unknown table '{}'; choose from hexagon, mca, x86, paper\n", name);
      return 2;
    }
    fmt::print("## {}\n\n", name);
    held = tables.at(name)() && held;
    fmt::print("\n");
  }
  return held ? 0 : 1;
}

}  // namespace
}  // namespace slotbench::validation

int main(int argc, char** argv) {
  try {
    return slotbench::validation::Main({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "slotbench-validate: %s\n", error.what());
    return 3;
  }
}
