// The runner: lists, measures or checks the kernels linked into it, as request.h describes.

#include <algorithm>
#include <cstdio>
#include <map>
#include <new>

#include "harness/runner/request.h"
#include "harness/runner/trial.h"
#include "targets/message.h"
#include "targets/platform.h"

namespace slotbench {
namespace {

void List() {
  // Any size serves, since only the names are wanted.
  const Scenario scenario{.width = 16, .height = 16, .settings = {}, .hostile_seed = {}};
  for (const KernelSpec& kernel : Kernels()) {
    const Workspace workspace(kernel, scenario);
    std::vector<JsonObject> parameters;
    for (const auto& [name, spec, value] : workspace.facts().parameters) {
      parameters.push_back(JsonObject()
                               .Set("name", name)
                               .Set("value", spec.value)
                               .Set("least", spec.least)
                               .Set("most", spec.most)
                               .Set("step", spec.step));
    }
    std::vector<JsonObject> variants;
    for (const VariantSpec& variant : workspace.variants()) {
      variants.push_back(JsonObject()
                             .Set("name", variant.name)
                             .Set("plain", variant.role == Role::kReference)
                             .Set("peer", variant.role == Role::kPeer)
                             .Set("checked", variant.checked));
    }
    Send("kernel", JsonObject()
                       .Set("name", kernel.name)
                       .Set("needs_pair", workspace.facts().uses_pair)
                       .Set("parameters", parameters)
                       .Set("variants", variants));
  }
}

// The variants take turns, so that a ratio compares them under the same conditions. Every sample's
// own output is checked.
void Measure(const KernelSpec& kernel, const Request& request) {
  constexpr int kLeastRounds = 3;
  constexpr double kSecondsPerVariant = 1;

  Scenario scenario{request.width, request.height, request.settings, {}, {}, request.layout};
  for (size_t i = 0; i < request.frames.size() && i < scenario.frames.size(); ++i) {
    scenario.frames[i] = {request.frames[i].data(), request.width, request.height, request.width};
  }
  Trial trial(kernel, scenario);
  std::vector<const VariantSpec*> variants = trial.Select(request.variants, request.force);
  std::erase_if(variants,
                [&](const VariantSpec* variant) { return !trial.Verify(*variant, variant->run); });
  std::map<const VariantSpec*, double> seconds;
  for (int round = 1; round <= (platform::MeasuresTime() ? request.samples : 1); ++round) {
    std::erase_if(variants, [&](const VariantSpec* variant) {
      const bool exact = trial.Verify(
          *variant, [&] { seconds[variant] += platform::Measure(variant->run, request.cold); });
      return !exact || (round >= kLeastRounds && seconds[variant] > kSecondsPerVariant);
    });
  }
}

// Mostly small, where tails and edges are; now and then wide or tall, to cross strips and batches.
Scenario HostileScenario(const KernelSpec& kernel, const Request& request, uint64_t seed) {
  struct Limit {
    int width;
    int height;
  };
  constexpr std::array<Limit, 8> kLimits{
      {{1, 1}, {8, 8}, {40, 12}, {70, 30}, {140, 9}, {280, 7}, {1100, 4}, {12, 300}}};
  Random random(seed);
  const Limit limit = kLimits[static_cast<size_t>(random.Between(0, kLimits.size() - 1))];
  Scenario scenario{request.width, request.height, request.settings, {}, seed};
  if (request.width == 0) {
    scenario.width = random.Between(1, limit.width);
    scenario.height = random.Between(1, limit.height);
    scenario.width += random.Between(0, kernel.options.check_margin);
    scenario.height += random.Between(0, kernel.options.check_margin);
  }
  return scenario;
}

void Check(const KernelSpec& kernel, const Request& request) {
  std::vector<std::string> names = request.variants;
  for (uint64_t i = 0; i < request.seed_count && !names.empty(); ++i) {
    const Scenario scenario = HostileScenario(kernel, request, request.first_seed + i);
    Trial trial(kernel, scenario);
    for (const VariantSpec* variant : trial.Select(names, false)) {
      if (!trial.Verify(*variant, variant->run)) std::erase(names, variant->name);
    }
  }
}

void Serve(const Request& request) {
  for (const std::string& note : request.notes) Send("note", JsonObject().SetRaw("note", note));
  const char* isa = platform::SelectInstructionSet(request.level);
  if (isa == nullptr) {
    Send("unavailable", JsonObject().Set("reason", "this processor lacks " + request.level));
    return;
  }
  Send("ready", JsonObject().Set("isa", isa).Set("compiler", SLOTBENCH_COMPILER));
  if (request.command == "ready") return;
  if (request.command == "list") {
    List();
    return;
  }
  const auto kernel = std::ranges::find(Kernels(), request.kernel, &KernelSpec::name);
  if (kernel == Kernels().end()) Fail("the kernel is not built for this target");
  (request.command == "check" ? Check : Measure)(*kernel, request);
}

// Start-up leaves the heap wherever the length of the runner's path does. After this padding, what
// is allocated falls into the same cache lines in any folder.
std::array<std::vector<char>, 2> PadHeap() {
  constexpr size_t kPage = 4096;
  std::vector<char> first(kPage);
  const size_t offset = reinterpret_cast<uintptr_t>(first.data()) % kPage;
  return {std::move(first), std::vector<char>(2 * kPage - offset)};
}

}  // namespace
}  // namespace slotbench

int main() {
  static const auto kPadding = slotbench::PadHeap();
  if (std::get_new_handler() == nullptr) {
    std::set_new_handler([] { slotbench::Fail("out of memory; try a smaller --size or --set"); });
  }
  for (slotbench::Request request; !request.last;) {
    request = slotbench::ReadRequest(stdin, std::move(request));
    slotbench::Serve(request);
    slotbench::Send("done", {});
  }
}
