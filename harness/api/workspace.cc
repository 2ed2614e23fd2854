#include "harness/api/workspace.h"

#include <algorithm>
#include <bit>

namespace slotbench {
namespace {

PatternKind AnyKind(Random& random) {
  return static_cast<PatternKind>(random.Between(0, kPatternKinds - 1));
}

}  // namespace

std::vector<KernelSpec>& Kernels() {
  static std::vector<KernelSpec> kernels;
  return kernels;
}

Workspace::Workspace(const KernelSpec& kernel, const Scenario& scenario)
    : scenario_(&scenario), random_(~scenario.hostile_seed.value_or(0)) {
  if (scenario.hostile_seed) theme_ = {.kind = AnyKind(random_), .seed = random_.Next()};
  Case declared(*this);
  kernel.declare(declared);
  if (std::ranges::count(variants_, Role::kReference, &VariantSpec::role) == 0 ||
      outputs_.empty()) {
    Fail((kernel.name + " needs an Output and a Reference, or nothing can be checked").c_str());
  }
}

int Workspace::ChooseValue(const std::string& name, const ParameterSpec& spec) {
  const auto setting = std::ranges::find(scenario_->settings, name, &Setting::name);
  if (!scenario_->hostile_seed) {
    return setting != scenario_->settings.end() ? setting->value : spec.value;
  }
  // The ends of the range, the default, and otherwise small values more often than large ones.
  const int steps = (spec.most_checked - spec.least) / spec.step;
  const int shift = random_.Between(0, std::bit_width(static_cast<unsigned>(steps)) * 2 / 3);
  const int step = random_.Between(0, steps >> shift);
  const int choice = random_.Between(0, 15);
  if (setting != scenario_->settings.end()) return setting->value;
  if (choice < 2 && spec.value <= spec.most_checked) return spec.value;
  return spec.least + spec.step * (choice == 2 ? 0 : choice == 3 ? steps : step);
}

Buffer& Workspace::Allocate(std::deque<Buffer>& buffers, std::string name,
                            const Buffer::Shape& shape) {
  const auto alignment = static_cast<unsigned>(shape.layout.alignment);
  if (shape.width < 0 || shape.height < 0 || shape.layout.halo < 0 || alignment > 128 ||
      !std::has_single_bit(alignment)) {
    Fail((name + " has a negative size, or an alignment that is no power of two to 128").c_str());
  }
  return buffers.emplace_back(
      std::move(name), shape,
      scenario_->hostile_seed
          ? shape.Hostile(random_)
          : shape.Friendly(inputs_.size() + outputs_.size(), scenario_->layout));
}

Pattern Workspace::NextPattern() {
  Pattern pattern = theme_;
  ++theme_.input;
  if (scenario_->hostile_seed && random_.OneIn(5)) pattern.kind = AnyKind(random_);
  return pattern;
}

}  // namespace slotbench
