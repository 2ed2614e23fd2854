#include "harness/runner/trial.h"

#include <algorithm>
#include <cstdio>

#include "targets/message.h"

namespace slotbench {
namespace {

// A declaration can crash too, so the case is announced first.
Workspace Declare(const KernelSpec& kernel, const Scenario& scenario) {
  JsonObject start;
  if (scenario.hostile_seed) start.Set("seed", *scenario.hostile_seed);
  Send("case", start);
  return {kernel, scenario};
}

// Such as "blurred within 1e-06 or 2 ULPs".
std::string DescribeTolerances(const std::deque<Buffer>& outputs) {
  std::string text;
  for (const Buffer& output : outputs) {
    if (!output.tolerance()) continue;
    const auto [absolute, ulps] = *output.tolerance();
    std::array<char, 32> number{};
    std::snprintf(number.data(), number.size(), ulps > 0 ? "%g or " : "%g", absolute);
    text += (text.empty() ? "" : ", ") + output.name() + " within ";
    if (absolute > 0 || ulps == 0) text += number.data();
    if (ulps > 0) text += std::to_string(ulps) + (ulps == 1 ? " ULP" : " ULPs");
  }
  return text;
}

JsonObject Describe(Workspace& workspace, const Scenario& scenario) {
  const Workspace::Facts& facts = workspace.facts();
  JsonObject parameters;
  for (const Workspace::Parameter& parameter : facts.parameters) {
    parameters.Set(parameter.name, parameter.value);
  }
  JsonObject description;
  if (facts.uses_size) description.Set("width", scenario.width).Set("height", scenario.height);
  return description.Set("params", parameters)
      .Set("tolerance", DescribeTolerances(workspace.outputs()))
      .Set("unit", facts.unit)
      .Set("units", facts.units.value_or(int64_t{scenario.width} * scenario.height));
}

bool Applies(const VariantSpec& variant) { return !variant.applies || variant.applies(); }

}  // namespace

Trial::Trial(const KernelSpec& kernel, const Scenario& scenario)
    : workspace_(Declare(kernel, scenario)) {
  Send("declared", Describe(workspace_, scenario));
  const VariantSpec* reference = nullptr;
  for (const VariantSpec& variant : workspace_.variants()) {
    if (variant.role != Role::kReference || !Applies(variant)) continue;
    reference = &variant;
    if (!variant.too_slow) break;
  }
  if (reference == nullptr) Fail("no reference covers this case");
  Send("reference", JsonObject().Set("variant", reference->name));
  reference->run();
  for (Buffer& output : workspace_.outputs()) output.Remember();
}

std::vector<const VariantSpec*> Trial::Select(const std::vector<std::string>& names,
                                              bool force) const {
  std::vector<const VariantSpec*> selected;
  for (const std::string& name : names) {
    Send("variant", JsonObject().Set("variant", name));
    const auto variant = std::ranges::find(workspace_.variants(), name, &VariantSpec::name);
    std::string reason;
    if (variant == workspace_.variants().end()) {
      reason = "it is not declared for this case";
    } else if (variant->too_slow && !force) {
      reason = "too slow at this size, unless named with --variant";
    } else if (!Applies(*variant)) {
      reason = "it needs " + variant->domain;
    } else {
      selected.push_back(&*variant);
      continue;
    }
    Send("skipped", JsonObject().Set("reason", reason));
  }
  return selected;
}

bool Trial::Verify(const VariantSpec& variant, const std::function<void()>& run) {
  Send("variant", JsonObject().Set("variant", variant.name));
  for (Buffer& output : workspace_.outputs()) output.Poison();
  run();
  std::optional<std::string> difference;
  for (Buffer& input : workspace_.inputs()) {
    if (!input.Difference()) continue;
    difference = "the input " + input.name() + " was overwritten";
    input.Restore();
  }
  for (const Buffer& output : workspace_.outputs()) {
    if (variant.checked && !difference) difference = output.Difference();
  }
  if (difference) {
    Send("wrong", JsonObject().Set("reason", *difference));
  } else {
    Send(variant.checked ? "exact" : "unchecked", {});
  }
  return !difference;
}

}  // namespace slotbench
