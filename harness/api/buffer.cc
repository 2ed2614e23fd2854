#include "harness/api/buffer.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdio>
#include <cstring>

#include "targets/platform.h"

namespace slotbench {
namespace {

constexpr size_t kMaxAlignment = 128;
constexpr std::byte kPadding{0xA5};

size_t AlignUp(size_t value, size_t alignment) {
  return (value + alignment - 1) / alignment * alignment;
}

size_t HaloBytes(const Buffer::Shape& shape) {
  return static_cast<size_t>(shape.layout.halo) * static_cast<size_t>(shape.type.bytes);
}

size_t RowBytes(const Buffer::Shape& shape) {
  return static_cast<size_t>(shape.width) * static_cast<size_t>(shape.type.bytes) +
         2 * HaloBytes(shape);
}

size_t Alignment(const Buffer::Shape& shape) {
  return static_cast<size_t>(std::max(shape.layout.alignment, shape.type.bytes));
}

// Bytes to put before the halo, so that the view after it is aligned.
size_t Lead(const Buffer::Shape& shape, size_t alignment) {
  return AlignUp(HaloBytes(shape), alignment) - HaloBytes(shape);
}

std::string Number(double value) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.17g", value);
  return text.data();
}

// Floats in order, one apart, with both zeros in one place.
template <typename Bits>
Bits Ordinal(const std::byte* element) {
  constexpr Bits kSign = Bits{1} << (8 * sizeof(Bits) - 1);
  Bits bits = 0;
  std::memcpy(&bits, element, sizeof bits);
  return bits >= kSign ? kSign - (bits - kSign) : kSign + bits;
}

template <typename Bits>
uint64_t UlpsBetween(const std::byte* a, const std::byte* b) {
  return std::max(Ordinal<Bits>(a), Ordinal<Bits>(b)) -
         std::min(Ordinal<Bits>(a), Ordinal<Bits>(b));
}

}  // namespace

Buffer::Placement Buffer::Shape::Friendly(size_t buffer_index, RowLayout rows) const {
  // Each buffer starts elsewhere in its page, so that they do not all compete for the same cache
  // sets.
  const size_t start = (1 + buffer_index * 11 % 31) * kMaxAlignment;
  Placement placement{.offset = start + Lead(*this, kMaxAlignment),
                      .from_end = false,
                      .stride = AlignUp(RowBytes(*this), std::max<size_t>(64, Alignment(*this))),
                      .slack = kMaxAlignment};
  if (rows == RowLayout::kUnaligned) {
    placement.offset += Alignment(*this);
    placement.stride += Alignment(*this);
  } else if (rows == RowLayout::kPowerOfTwo) {
    // Every row of every buffer then does compete.
    constexpr size_t kPage = 4096;
    placement.offset += kPage - start;
    placement.stride = std::bit_ceil(std::max(placement.stride, kPage));
  }
  return placement;
}

Buffer::Placement Buffer::Shape::Hostile(Random& random) const {
  const size_t alignment = Alignment(*this);
  const auto units = [&](int most) {
    return alignment * static_cast<size_t>(random.Between(0, most));
  };
  const size_t stride = AlignUp(RowBytes(*this), alignment) + (random.OneIn(3) ? 0 : units(70));
  const size_t gap = random.OneIn(4) ? units(63) : 0;
  const bool from_end = random.OneIn(2);
  const size_t after_view = RowBytes(*this) - HaloBytes(*this);
  const size_t rounding =
      from_end ? AlignUp(after_view, alignment) - after_view : Lead(*this, alignment);
  return {.offset = gap + rounding, .from_end = from_end, .stride = stride, .slack = 0};
}

Buffer::Buffer(std::string name, Shape shape, Placement placement)
    : name_(std::move(name)), shape_(shape) {
  const auto halo = static_cast<size_t>(shape.layout.halo);
  const uint64_t rows = static_cast<uint64_t>(shape.height) + 2 * halo;
  const uint64_t extent = rows == 0 ? 0 : (rows - 1) * placement.stride + RowBytes(shape);
  if (extent > std::numeric_limits<int>::max()) {
    Fail(
        (name_ + " would take " + std::to_string(extent >> 20) + " MB; a buffer must be under 2048")
            .c_str());
  }
  memory_ = platform::MapGuarded(static_cast<size_t>(extent) + placement.offset + placement.slack);
  if (memory_.empty()) Fail(("no memory for " + name_).c_str());
  std::ranges::fill(memory_, kPadding);
  remembered_.assign(memory_.size(), kPadding);

  const size_t start = placement.from_end
                           ? memory_.size() - placement.offset - static_cast<size_t>(extent)
                           : placement.offset;
  view_ = {memory_.data() + start + halo * placement.stride + HaloBytes(shape),
           shape.width * shape.type.bytes, shape.height, static_cast<int>(placement.stride)};
}

Buffer::~Buffer() { platform::Unmap(memory_); }

void Buffer::Fill(const std::function<double(int x, int y)>& value) {
  const int halo = shape_.layout.halo;
  for (int y = -halo; y < shape_.height + halo; ++y) {
    for (int x = -halo; x < shape_.width + halo; ++x) {
      shape_.type.write(&view_.At(x * shape_.type.bytes, y), value(x, y));
    }
  }
  std::ranges::copy(memory_, remembered_.begin());
}

void Buffer::Remember() {
  for (int y = 0; y < view_.height; ++y) {
    std::copy_n(view_.Row(y), view_.width, remembered_.data() + OffsetOfRow(y));
  }
}

void Buffer::Restore() { std::ranges::copy(remembered_, memory_.begin()); }

void Buffer::Poison() {
  Restore();
  for (int y = 0; y < view_.height; ++y) {
    for (std::byte& byte : std::span(view_.Row(y), static_cast<size_t>(view_.width))) byte = ~byte;
    // Other bits may still be within a tolerance.
    for (int x = 0; tolerance_ && x < view_.width; x += shape_.type.bytes) {
      const bool wants_nan = std::isnan(shape_.type.read(&remembered_[OffsetOfRow(y) + x]));
      shape_.type.write(&view_.At(x, y), wants_nan ? 0 : NAN);
    }
  }
}

bool Buffer::Agrees(const std::byte* got, const std::byte* wanted) const {
  if (!tolerance_) return std::equal(got, got + shape_.type.bytes, wanted);
  const double a = shape_.type.read(got);
  const double b = shape_.type.read(wanted);
  if (!std::isfinite(a) || !std::isfinite(b)) return a == b || (std::isnan(a) && std::isnan(b));
  const uint64_t ulps = shape_.type.bytes == 4 ? UlpsBetween<uint32_t>(got, wanted)
                                               : UlpsBetween<uint64_t>(got, wanted);
  return std::abs(a - b) <= tolerance_->absolute || ulps <= static_cast<uint64_t>(tolerance_->ulps);
}

bool Buffer::PaddingIsIntact() const {
  size_t start = 0;
  for (int y = 0; y <= view_.height; ++y) {
    const size_t end = y < view_.height ? OffsetOfRow(y) : memory_.size();
    if (!std::equal(memory_.data() + start, memory_.data() + end, remembered_.data() + start))
      return false;
    start = end + static_cast<size_t>(view_.width);
  }
  return true;
}

std::optional<std::string> Buffer::Difference() const {
  if (std::memcmp(memory_.data(), remembered_.data(), memory_.size()) == 0) return std::nullopt;
  const int size = shape_.type.bytes;
  for (int y = 0; y < view_.height; ++y) {
    const std::byte* got = view_.Row(y);
    const std::byte* wanted = remembered_.data() + OffsetOfRow(y);
    std::ptrdiff_t x = (std::mismatch(got, got + view_.width, wanted).first - got) / size;
    while (x < shape_.width && Agrees(got + x * size, wanted + x * size)) ++x;
    if (x == shape_.width) continue;
    return name_ + "(" + std::to_string(x) + ", " + std::to_string(y) + ") is " +
           Number(shape_.type.read(got + x * size)) + ", not " +
           Number(shape_.type.read(wanted + x * size));
  }
  if (PaddingIsIntact()) return std::nullopt;
  return "memory beside " + name_ + " was overwritten";
}

}  // namespace slotbench
