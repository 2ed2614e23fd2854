#pragma once

#include <slotbench/benchmark.h>

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "harness/api/random.h"

namespace slotbench {

enum class RowLayout : uint8_t { kAligned, kUnaligned, kPowerOfTwo };

// An input or output between two guard pages. It remembers what it should hold, padding included.
class Buffer {
 public:
  // Where the view lies in its pages, in bytes.
  struct Placement {
    size_t offset;  // Of the first byte of the halo, or from the last to the end if `from_end`.
    bool from_end;
    size_t stride;
    size_t slack;  // Further bytes to map.
  };

  struct Shape {
    ElementType type;
    int width;
    int height;
    Layout layout;

    // Away from the guard pages, which peers may read towards.
    Placement Friendly(size_t buffer_index, RowLayout rows) const;
    // Any stride and alignment that the layout allows, often right against a guard page.
    Placement Hostile(Random& random) const;
  };

  Buffer(std::string name, Shape shape, Placement placement);
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer();

  // Its width and stride count bytes.
  ImageView<std::byte> bytes() const { return view_; }

  // Sets every element, the halo included, to value(x, y).
  void Fill(const std::function<double(int x, int y)>& value);

  // Takes the present content as the right one. Only the view is taken; its padding must not
  // change.
  void Remember();

  // Puts back what was remembered.
  void Restore();

  // The same, but with every element of the view wrong, so that one left unwritten shows.
  void Poison();

  // How the content differs from what was remembered, if it does.
  std::optional<std::string> Difference() const;

  const std::string& name() const { return name_; }

  const std::optional<Tolerance>& tolerance() const { return tolerance_; }
  void set_tolerance(std::optional<Tolerance> tolerance) { tolerance_ = tolerance; }

 private:
  bool Agrees(const std::byte* got, const std::byte* wanted) const;
  bool PaddingIsIntact() const;
  size_t OffsetOfRow(int y) const { return static_cast<size_t>(view_.Row(y) - memory_.data()); }

  std::string name_;
  Shape shape_;
  std::optional<Tolerance> tolerance_;
  std::span<std::byte> memory_;
  ImageView<std::byte> view_;
  std::vector<std::byte> remembered_;
};

}  // namespace slotbench
