// Declares a kernel once, for every target. The function that you give a Kernel is called for each
// case; it asks for the parameters and buffers, and says how to run each variant on them.
//
//   const slotbench::Kernel kInvert("invert", [](slotbench::Case& c) {
//     const auto in = c.Image();
//     const auto out = c.Output<uint8_t>("out", in.width, in.height);
//     c.Reference([=] { InvertPlainly(in, out); });
//     c.Variant("tuned", [=] { Invert(in, out); });
//   });
#pragma once

#include <slotbench/image.h>
#include <slotbench/status.h>

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <type_traits>

namespace slotbench {

class Workspace;
struct VariantSpec;

// A whole number that `--set` can change, and that `check` varies from `least` in steps of `step`.
struct ParameterSpec {
  int value;
  int least;
  int most;
  int step = 1;
  int most_checked = most;  // Where `check` stops, if the rest of the range would only be slow.
};

struct Layout {
  // Elements that may be read on all four sides of the view.
  int halo = 0;
  // What the kernel needs of the start of each row, in bytes: a power of two up to 128.
  int alignment = 1;
};

// How far a float may lie from the reference's: within either is enough. A NaN equals any NaN.
struct Tolerance {
  double absolute = 0;
  int ulps = 0;  // Steps from one float to the next.
};

// The values that an input may hold.
template <typename T>
struct Range {
  T least = std::is_integral_v<T> ? std::numeric_limits<T>::lowest() : T{0};
  T most = std::is_integral_v<T> ? std::numeric_limits<T>::max() : T{1};
};

// What the harness needs to know of an element type.
struct ElementType {
  int bytes;
  double (*read)(const void* element);
  void (*write)(void* element, double value);
  bool integral;

  template <typename T>
  static constexpr ElementType Of() {
    return {sizeof(T),
            [](const void* at) { return static_cast<double>(*static_cast<const T*>(at)); },
            [](void* at, double value) { *static_cast<T*>(at) = static_cast<T>(value); },
            std::is_integral_v<T>};
  }
};

// Further facts about a variant that has just been added.
class VariantOptions {
 public:
  explicit VariantOptions(VariantSpec& spec) : spec_(&spec) {}

  // Outside this domain the variant is not run. The condition is asked after the reference has run.
  VariantOptions OnlyIf(std::function<bool()> condition, std::string domain) const;

  // If `too_slow`, the variant runs only when named, or if no other reference can check the rest.
  VariantOptions TooSlowIf(bool too_slow) const;

  // It does a like job with another output, so it is timed but not compared.
  VariantOptions Unchecked() const;

 private:
  VariantSpec* spec_;
};

// One size, one setting of the parameters, and the buffers for them.
class Case {
 public:
  using Run = std::function<void()>;

  explicit Case(Workspace& workspace) : workspace_(&workspace) {}

  int Parameter(std::string name, ParameterSpec spec);

  // The frame: the user's image, a generated scene, or under `check` a hostile pattern.
  ImageView<const uint8_t> Image(Layout layout = {});
  ImageView<const uint8_t> Left(Layout layout = {});
  ImageView<const uint8_t> Right(Layout layout = {});

  // The size of the frame, for a kernel whose input is not 8-bit pixels.
  int width();
  int height();

  // Whether the target is emulated or modelled, and so runs code many times slower.
  bool emulated() const;

  // Seeded values within `range`.
  template <typename T>
  ImageView<const T> Input(std::string name, int width, int height, Range<T> range = {},
                           Layout layout = {}) {
    static_assert(sizeof(T) <= 4 || !std::is_integral_v<T>, "inputs have at most 32-bit integers");
    return Typed<T>(AddInput(std::move(name), ElementType::Of<T>(), width, height, layout,
                             {static_cast<double>(range.least), static_cast<double>(range.most)}));
  }

  // Every variant must write all of it, to the same bits as the reference.
  template <typename T>
  ImageView<T> Output(std::string name, int width, int height, Layout layout = {}) {
    return Typed<T>(AddOutput(std::move(name), ElementType::Of<T>(), width, height, layout, {}));
  }

  // The same for floats that may round differently, as when a multiply and an add are fused.
  template <typename T>
  ImageView<T> OutputWithin(Tolerance tolerance, std::string name, int width, int height,
                            Layout layout = {}) {
    static_assert(std::is_same_v<T, float> || std::is_same_v<T, double>);
    return Typed<T>(
        AddOutput(std::move(name), ElementType::Of<T>(), width, height, layout, tolerance));
  }

  // Figures are per pixel of the frame unless this gives another unit.
  void Work(std::string unit, int64_t count);

  // Plain C++ that defines the result. The first one that is not too slow, or else the last, checks
  // the rest.
  VariantOptions Reference(Run run) { return Reference("reference", std::move(run)); }
  VariantOptions Reference(std::string name, Run run);

  // It runs once before it is measured, which is when it may allocate.
  VariantOptions Variant(std::string name, Run run);

  // Another library's version, which picks its own instruction set. `check` leaves it out.
  VariantOptions Peer(std::string name, Run run);

 private:
  template <typename T>
  static ImageView<T> Typed(ImageView<std::byte> bytes) {
    constexpr int kSize = sizeof(T);
    return {reinterpret_cast<T*>(bytes.data), bytes.width / kSize, bytes.height,
            bytes.stride / kSize};
  }

  ImageView<const uint8_t> Frame(std::string name, size_t side, Layout layout);
  ImageView<std::byte> AddInput(std::string name, ElementType type, int width, int height,
                                Layout layout, Range<double> range);
  ImageView<std::byte> AddOutput(std::string name, ElementType type, int width, int height,
                                 Layout layout, std::optional<Tolerance> tolerance);

  Workspace* workspace_;
};

struct KernelOptions {
  // `check` adds up to this many pixels to each side of its random frames, which are mostly tiny.
  int check_margin = 0;
};

// Adds a kernel to the suite. Define one at namespace scope.
class Kernel {
 public:
  Kernel(const char* name, void (*declare)(Case&)) : Kernel(name, {}, declare) {}
  Kernel(const char* name, KernelOptions options, void (*declare)(Case&));
};

// Stops the runner, and the command reports the message.
[[noreturn]] void Fail(const char* message);

inline void Require(Status status) {
  if (!status.ok()) Fail(status.message());
}

}  // namespace slotbench
