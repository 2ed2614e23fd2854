#include "harness/cli/plan.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/cli/board.h"
#include "harness/cli/errors.h"
#include "harness/cli/grey_image.h"
#include "harness/cli/installation.h"
#include "harness/cli/recorded_catalogue.h"
#include "kernels/text_rows.h"

namespace slotbench::cli {
namespace {

using Names = std::vector<std::string>;

bool Contains(const Names& names, const std::string& name) {
  return std::ranges::find(names, name) != names.end();
}

// No names means all.
bool Wanted(const Names& wanted, const std::string& name) {
  return wanted.empty() || Contains(wanted, name);
}

template <class Items>
void AddNames(const Items& items, Names& names) {
  for (const auto& item : items) {
    if (!Contains(names, item.name)) names.push_back(item.name);
  }
}

void RequireKnown(std::string_view kind, const Names& wanted, const Names& known) {
  for (const std::string& name : wanted) {
    if (Contains(known, name)) continue;
    throw UsageError(known.empty() ? fmt::format("unknown {} '{}'; there are none here", kind, name)
                                   : fmt::format("unknown {} '{}'; choose from {}", kind, name,
                                                 fmt::join(known, ", ")));
  }
}

std::optional<int> ParseInteger(std::string_view text) {
  int value = 0;
  return ParseWhole(text, value) ? std::optional(value) : std::nullopt;
}

std::map<std::string, int> ParseSettings(const Names& texts) {
  std::map<std::string, int> settings;
  for (const std::string& text : texts) {
    const size_t equals = text.find('=');
    const auto value =
        equals == std::string::npos ? std::nullopt : ParseInteger(text.substr(equals + 1));
    if (!value) throw UsageError(fmt::format("--set {}: write KEY=NUMBER, as in block=21", text));
    settings[text.substr(0, equals)] = *value;
  }
  return settings;
}

void ApplySettings(const std::map<std::string, int>& settings, std::vector<Job>& jobs) {
  Names known;
  for (Job& job : jobs) {
    AddNames(job.kernel.parameters, known);
    for (const ParameterInfo& parameter : job.kernel.parameters) {
      const auto setting = settings.find(parameter.name);
      if (setting == settings.end()) continue;
      const int value = setting->second;
      if (value < parameter.least || value > parameter.most ||
          (int64_t{value} - parameter.least) % parameter.step != 0) {
        throw UsageError(fmt::format("--set {}={}: {} takes {}", parameter.name, value,
                                     job.kernel.name, parameter.Range()));
      }
      job.settings.insert(*setting);
    }
  }
  for (const auto& [name, value] : settings) RequireKnown("parameter", {name}, known);
}

}  // namespace

Size ParseSize(const std::string& text) {
  const size_t cross = text.find_first_of("xX");
  const auto width = ParseInteger(text.substr(0, cross));
  const auto height =
      cross == std::string::npos ? std::nullopt : ParseInteger(text.substr(cross + 1));
  if (!width || !height || std::min(*width, *height) < 1 ||
      std::max(*width, *height) > kMaxImageSide) {
    throw UsageError(
        fmt::format("--size {}: write WIDTHxHEIGHT, each from 1 to {}", text, kMaxImageSide));
  }
  return {*width, *height};
}

Names Job::VariantNames() const {
  Names names;
  AddNames(kernel.variants, names);
  return names;
}

std::string Job::Request() const {
  std::string request = fmt::format("kernel {}\n", kernel.name);
  for (const auto& [name, value] : settings) request += fmt::format("set {} {}\n", value, name);
  return request;
}

Suite OpenSuite(const std::filesystem::path& directory) {
  return ReadSuite(directory.empty() ? BuiltInSuite() : directory);
}

Suite OpenPlacedSuite(Selection& selection) {
  Suite suite = OpenSuite(selection.suite);
  Names targets;
  AddNames(suite.targets, targets);
  RequireKnown("target", selection.targets, targets);
  if (!selection.board.empty()) MoveToBoard(selection.board, suite, selection.targets);
  if (!selection.device.url.empty()) {
    MoveToDevice(selection.device, selection.timeout_seconds, suite, selection.targets);
  }
  for (Target& target : suite.targets) {
    if (!selection.core || !target.timed) continue;
    target.launcher = {"env", fmt::format("SLOTBENCH_CORE={}", *selection.core)};
  }
  return suite;
}

Plan MakePlan(Selection selection) {
  Suite suite = OpenPlacedSuite(selection);
  return MakePlan(selection, std::move(suite));
}

Plan MakePlan(const Selection& selection, Suite placed) {
  const std::map<std::string, int> settings = ParseSettings(selection.settings);
  Plan plan;
  plan.suite = std::move(placed);
  Names targets;
  AddNames(plan.suite.targets, targets);

  Names kernels;
  Names variants;
  for (const Target& target : plan.suite.targets) {
    if (selection.targets.empty() ? !target.by_default
                                  : !Contains(selection.targets, target.name)) {
      continue;
    }
    const bool moved = !target.device.empty() || !selection.board.empty();
    Catalogue catalogue = moved ? AskCatalogue(target) : RecallCatalogue(plan.suite, target);
    if (!catalogue.unavailable.empty()) {
      plan.unavailable[target.name] = catalogue.unavailable;
      continue;
    }
    plan.compilers[target.name] = catalogue.compiler;
    AddNames(catalogue.kernels, kernels);
    for (KernelInfo& kernel : catalogue.kernels) {
      if (!Wanted(selection.kernels, kernel.name)) continue;
      AddNames(kernel.variants, variants);
      std::erase_if(kernel.variants, [&](const VariantInfo& variant) {
        return !Wanted(selection.variants, variant.name);
      });
      if (!kernel.variants.empty()) plan.jobs.push_back({target, catalogue.isa, kernel, {}});
    }
  }
  if (plan.compilers.empty()) return plan;

  RequireKnown("kernel", selection.kernels, kernels);
  RequireKnown("variant", selection.variants, variants);
  ApplySettings(settings, plan.jobs);
  std::ranges::sort(plan.jobs, {}, [&](const Job& job) {
    return std::pair(std::ranges::find(kernels, job.kernel.name),
                     std::ranges::find(targets, job.target.name));
  });
  return plan;
}

}  // namespace slotbench::cli
