// What a declaration builds up through its Case, as the runner sees it.
#pragma once

#include <slotbench/benchmark.h>

#include <array>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "harness/api/buffer.h"
#include "harness/api/pattern.h"
#include "harness/api/random.h"

namespace slotbench {

struct KernelSpec {
  std::string name;
  KernelOptions options;
  void (*declare)(Case&);
};

// Every Kernel of the suite, in the order of their definitions.
std::vector<KernelSpec>& Kernels();

enum class Role : uint8_t { kReference, kVariant, kPeer };

struct VariantSpec {
  std::string name;
  Role role;
  Case::Run run;
  std::function<bool()> applies;  // Null if it always does.
  std::string domain;
  bool too_slow = false;
  bool checked = true;
};

struct Setting {
  std::string name;
  int value;
};

// What a case is made from.
struct Scenario {
  int width = 0;
  int height = 0;
  std::vector<Setting> settings;
  // Left and right, of the size above. Where there are none, the frames are patterns too.
  std::array<ImageView<const uint8_t>, 2> frames{};
  // If set, it chooses the parameters that have no setting, the layouts and the contents.
  std::optional<uint64_t> hostile_seed;
  RowLayout layout = RowLayout::kAligned;
};

class Workspace {
 public:
  struct Parameter {
    std::string name;
    ParameterSpec spec;
    int value;
  };

  // Runs the kernel's declaration.
  Workspace(const KernelSpec& kernel, const Scenario& scenario);

  // Some facts about the declaration, for the runner to report.
  struct Facts {
    std::vector<Parameter> parameters;
    bool uses_size = false;
    bool uses_pair = false;
    std::string unit = "pixel";
    std::optional<int64_t> units;
  };

  const Facts& facts() const { return facts_; }
  const std::deque<VariantSpec>& variants() const { return variants_; }
  std::deque<Buffer>& inputs() { return inputs_; }
  std::deque<Buffer>& outputs() { return outputs_; }

 private:
  friend class Case;

  int ChooseValue(const std::string& name, const ParameterSpec& spec);
  Buffer& Allocate(std::deque<Buffer>& buffers, std::string name, const Buffer::Shape& shape);
  Pattern NextPattern();

  const Scenario* scenario_;
  Random random_;
  Pattern theme_;
  Facts facts_;
  std::deque<Buffer> inputs_;
  std::deque<Buffer> outputs_;
  std::deque<VariantSpec> variants_;
};

}  // namespace slotbench
