#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <set>

#include "harness/cli/commands.h"
#include "harness/cli/recorded_catalogue.h"
#include "harness/cli/text_table.h"

namespace slotbench::cli {
namespace {

void AddKernel(const KernelInfo& kernel, TextTable& table) {
  std::vector<std::string> variants(kernel.variants.size());
  std::ranges::transform(kernel.variants, variants.begin(), &VariantInfo::name);
  table.Add({kernel.name}, fmt::format("{}", fmt::join(variants, ", ")));
  for (const ParameterInfo& parameter : kernel.parameters) {
    table.Add({""},
              fmt::format("  {}={} ({})", parameter.name, parameter.value, parameter.Range()));
  }
}

}  // namespace

ExitStatus List(const std::filesystem::path& suite_directory) {
  const Suite suite = OpenSuite(suite_directory);
  std::vector<std::future<Catalogue>> answers;
  answers.reserve(suite.targets.size());
  for (const Target& target : suite.targets) {
    answers.push_back(
        std::async(std::launch::async, RecallCatalogue, std::cref(suite), std::cref(target)));
  }

  TextTable kernels("l");
  kernels.Add({"kernel"}, "variants, and parameters with their defaults");
  TextTable targets("ll");
  targets.Add({"target", "default"}, "instruction set");
  std::set<std::string> listed;
  for (size_t i = 0; i < answers.size(); ++i) {
    const Catalogue catalogue = answers[i].get();
    targets.Add(
        {suite.targets[i].name, suite.targets[i].by_default ? "yes" : ""},
        catalogue.unavailable.empty() ? catalogue.isa : "unavailable: " + catalogue.unavailable);
    for (const KernelInfo& kernel : catalogue.kernels) {
      if (listed.insert(kernel.name).second) AddKernel(kernel, kernels);
    }
  }
  fmt::print("{}\n{}", kernels.Render(), targets.Render());
  return ExitStatus::kSuccess;
}

}  // namespace slotbench::cli
