#include <slotbench/benchmark.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "harness/api/workspace.h"
#include "targets/platform.h"

namespace slotbench {
namespace {

double ValueAt(uint32_t level, const Range<double>& range, bool integral) {
  const double span = range.most - range.least;
  if (integral) return range.least + std::floor(level * 0x1p-32 * (span + 1));
  return std::min(range.least + level / (0x1p32 - 1) * span, range.most);
}

VariantOptions Add(std::deque<VariantSpec>& variants, std::string name, Role role, Case::Run run) {
  if (std::ranges::count(variants, name, &VariantSpec::name) != 0) {
    Fail(("there are two variants named " + name).c_str());
  }
  VariantSpec& variant = variants.emplace_back();
  variant.name = std::move(name);
  variant.role = role;
  variant.run = std::move(run);
  return VariantOptions(variant);
}

}  // namespace

VariantOptions VariantOptions::OnlyIf(std::function<bool()> condition, std::string domain) const {
  spec_->applies = std::move(condition);
  spec_->domain = std::move(domain);
  return *this;
}

VariantOptions VariantOptions::TooSlowIf(bool too_slow) const {
  spec_->too_slow = too_slow;
  return *this;
}

VariantOptions VariantOptions::Unchecked() const {
  spec_->checked = false;
  return *this;
}

int Case::Parameter(std::string name, ParameterSpec spec) {
  if (spec.step < 1 || spec.value < spec.least || spec.value > spec.most) {
    Fail(("the default of " + name + " is outside its range, or its step is under 1").c_str());
  }
  if (spec.most_checked < spec.least || spec.most_checked > spec.most) {
    Fail(("the most checked value of " + name + " is outside its range").c_str());
  }
  const int value = workspace_->ChooseValue(name, spec);
  workspace_->facts_.parameters.push_back({std::move(name), spec, value});
  return value;
}

int Case::width() {
  workspace_->facts_.uses_size = true;
  return workspace_->scenario_->width;
}

int Case::height() {
  workspace_->facts_.uses_size = true;
  return workspace_->scenario_->height;
}

bool Case::emulated() const { return !platform::MeasuresTime(); }

ImageView<const uint8_t> Case::Frame(std::string name, size_t side, Layout layout) {
  const ImageView<const uint8_t> frame = workspace_->scenario_->frames[side];
  if (frame.empty()) return Input<uint8_t>(std::move(name), width(), height(), {}, layout);
  Buffer& buffer = workspace_->Allocate(workspace_->inputs_, std::move(name),
                                        {ElementType::Of<uint8_t>(), width(), height(), layout});
  buffer.Fill([&](int x, int y) {
    return frame.At(std::clamp(x, 0, frame.width - 1), std::clamp(y, 0, frame.height - 1));
  });
  return Typed<uint8_t>(buffer.bytes());
}

ImageView<const uint8_t> Case::Image(Layout layout) { return Frame("image", 0, layout); }

ImageView<const uint8_t> Case::Left(Layout layout) { return Frame("left", 0, layout); }

ImageView<const uint8_t> Case::Right(Layout layout) {
  workspace_->facts_.uses_pair = true;
  return Frame("right", 1, layout);
}

ImageView<std::byte> Case::AddInput(std::string name, ElementType type, int width, int height,
                                    Layout layout, Range<double> range) {
  Buffer& buffer =
      workspace_->Allocate(workspace_->inputs_, std::move(name), {type, width, height, layout});
  const Pattern pattern = workspace_->NextPattern();
  buffer.Fill([&](int x, int y) { return ValueAt(pattern.Level(x, y), range, type.integral); });
  return buffer.bytes();
}

ImageView<std::byte> Case::AddOutput(std::string name, ElementType type, int width, int height,
                                     Layout layout, std::optional<Tolerance> tolerance) {
  if (tolerance &&
      (!std::isfinite(tolerance->absolute) || tolerance->absolute < 0 || tolerance->ulps < 0)) {
    Fail(("the tolerance of " + name + " is negative or not finite").c_str());
  }
  Buffer& buffer =
      workspace_->Allocate(workspace_->outputs_, std::move(name), {type, width, height, layout});
  buffer.set_tolerance(tolerance);
  return buffer.bytes();
}

void Case::Work(std::string unit, int64_t count) {
  workspace_->facts_.unit = std::move(unit);
  workspace_->facts_.units = count;
}

VariantOptions Case::Reference(std::string name, Run run) {
  return Add(workspace_->variants_, std::move(name), Role::kReference, std::move(run));
}

VariantOptions Case::Variant(std::string name, Run run) {
  return Add(workspace_->variants_, std::move(name), Role::kVariant, std::move(run));
}

VariantOptions Case::Peer(std::string name, Run run) {
  return Add(workspace_->variants_, std::move(name), Role::kPeer, std::move(run));
}

Kernel::Kernel(const char* name, KernelOptions options, void (*declare)(Case&)) {
  if (std::ranges::count(Kernels(), name, &KernelSpec::name) != 0) {
    Fail(("there are two kernels named " + std::string(name)).c_str());
  }
  Kernels().push_back({name, options, declare});
}

void Fail(const char* message) {
  std::fprintf(stderr, "%s\n", message);
  std::_Exit(EXIT_FAILURE);
}

}  // namespace slotbench
