#include "harness/cli/loop_view.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <regex>

#include "harness/cli/text_table.h"

namespace slotbench::cli {
namespace {

std::string ShortLine(const std::string& line) { return std::filesystem::path(line).filename(); }

// The bare name, without its scopes, template arguments and parameters.
std::string ShortFunction(std::string name) {
  static const std::regex kInnermost(R"(<[^<>]*>|\([^()]*\))");
  static const std::regex kLastWord(R"((\w+)(::operator)?( const)?$)");
  for (size_t size = 0; size != name.size();) {
    size = name.size();
    name = std::regex_replace(name, kInnermost, "");
  }
  std::smatch word;
  return std::regex_search(name, word, kLastWord) ? word[1] : name;
}

std::string BusiestLines(const model::Block& block) {
  std::map<std::string, int> counts;
  for (const model::Instruction& instruction : block.instructions) {
    if (!instruction.line.empty()) ++counts[ShortLine(instruction.line)];
  }
  std::vector<std::pair<std::string, int>> lines(counts.begin(), counts.end());
  std::ranges::sort(lines, {},
                    [](const auto& line) { return std::pair(-line.second, line.first); });
  std::string text;
  for (size_t i = 0; i < std::min<size_t>(lines.size(), 3); ++i) {
    text +=
        fmt::format("{} {} ({})", i == 0 ? ", most from" : ",", lines[i].first, lines[i].second);
  }
  return text;
}

std::string SlotUse(const model::BlockEstimate& estimate, const model::Machine& machine) {
  const auto iterations = static_cast<double>(estimate.block->count);
  const double limit = estimate.demand.Tightest().cycles;
  TextTable table("lr");
  for (const model::ResourceSet set : estimate.demand.Sets()) {
    const double load = estimate.demand.Load(set);
    table.Add({fmt::format("  {} {}", load == limit ? '*' : ' ', machine.NameOf(set)),
               Figure(load / iterations)});
  }
  return table.Render();
}

std::string Label(const model::Node& node, int stage) {
  std::string label = node.operation;
  for (const std::string_view prefix : {"scalar.", "core."}) {
    if (label.starts_with(prefix)) label.erase(0, prefix.size());
  }
  return stage == 0 ? label : fmt::format("{} +{}", label, stage);
}

// Each instruction appears under the first resource that it uses.
std::string Bundles(const model::Schedule& schedule, const model::Machine& machine) {
  std::map<int, std::vector<std::string>> columns;
  for (size_t i = 0; i < schedule.cycles.size(); ++i) {
    if (schedule.resources[i].empty()) continue;
    const model::Node& node = schedule.graph.nodes[i];
    std::vector<std::string>& column = columns[schedule.resources[i][0]];
    column.resize(schedule.interval, ".");
    for (int held = 0; held < node.cost->Holds(node.cost->uses[0]); ++held) {
      column[(schedule.cycles[i] + held) % schedule.interval] =
          held > 0 ? "|" : Label(node, schedule.cycles[i] / schedule.interval);
    }
  }
  TextTable table("r" + std::string(columns.size(), 'l'));
  for (int cycle = -1; cycle < schedule.interval; ++cycle) {
    std::vector<std::string> cells{cycle < 0 ? "  cycle" : std::to_string(cycle)};
    for (const auto& [resource, column] : columns) {
      cells.push_back(cycle < 0 ? machine.resources[resource] : column[cycle]);
    }
    table.Add(cells);
  }
  return table.Render();
}

std::string Achieved(const model::Block& block, const model::Schedule& schedule,
                     const model::Machine& machine) {
  std::string text = block.is_loop() ? fmt::format(", recurrence bound {}, interval {}, length {}",
                                                   model::RecurrenceBound(schedule.graph),
                                                   schedule.interval, schedule.length)
                                     : fmt::format(", length {}", schedule.length);
  if (block.vectors.empty()) return text;
  const auto spills = std::ranges::count_if(schedule.graph.nodes, [](const model::Node& node) {
    return node.kind != model::Node::Kind::kWork;
  });
  return text + fmt::format(", registers {} of {}, spills and reloads {}", schedule.registers,
                            machine.registers, spills);
}

std::string LoopView(const model::BlockEstimate& estimate, const model::Machine& machine,
                     double share) {
  const model::Block& block = *estimate.block;
  const auto instructions =
      std::ranges::count(block.instructions, false, &model::Instruction::joined);
  std::string text = fmt::format("{} in {}: {:.0f}% of the computing\n",
                                 block.line.empty() ? "code" : ShortLine(block.line),
                                 ShortFunction(block.function), 100 * share);
  text += block.is_loop()
              ? fmt::format("  {} iterations in {} runs", block.count, block.entries)
              : fmt::format("  {} runs of a block that is no loop by itself", block.count);
  text += fmt::format("; {} instructions{}\n", instructions, BusiestLines(block));
  text += "  resource bound " +
          Figure(estimate.demand.Tightest().cycles / static_cast<double>(block.count));
  if (estimate.schedule) text += Achieved(block, *estimate.schedule, machine);
  text += '\n' + SlotUse(estimate, machine);
  return estimate.schedule ? text + Bundles(*estimate.schedule, machine) : text;
}

}  // namespace

std::vector<std::string> HotLoopViews(const model::Estimate& estimate,
                                      const model::Machine& machine, int most) {
  constexpr double kLeastShare = 0.02;
  std::vector<const model::BlockEstimate*> blocks;
  double total = 0;
  for (const model::BlockEstimate& block : estimate.blocks) {
    blocks.push_back(&block);
    total += block.cycles;
  }
  std::ranges::sort(blocks, {}, [](const auto* block) { return std::pair(-block->cycles, block); });
  std::vector<std::string> views;
  for (const model::BlockEstimate* block : blocks) {
    if (most-- == 0 || block->cycles < kLeastShare * total) break;
    views.push_back(LoopView(*block, machine, block->cycles / total));
  }
  return views;
}

}  // namespace slotbench::cli
