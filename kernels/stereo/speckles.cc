// Connected patches by union-find over runs. Vectors turn each row into bits: where a run of linked
// pixels starts, where it goes on, and where it first touches a run above. Plain code then visits
// only the set bits, so a smooth surface costs a few steps a row rather than a few a pixel.

#include "kernels/stereo/speckles.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "kernels/scratch_layout.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/stereo/speckles.cc"
#include <hwy/foreach_target.h>

#include "kernels/simd/idioms-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {
namespace {

using Word = uint64_t;
constexpr int kWordBits = 64;
static_assert(std::endian::native == std::endian::little, "bytes of mask bits are read as words");

// Calls visit(x) for each set bit, lowest first.
template <class Visit>
HWY_INLINE void ForEachBit(Word bits, const Visit& visit) {
  for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

// Runs are numbered in reading order. Each holds an earlier run of its patch, or if it is the
// first, minus the pixels in the patch.
class Patches {
 public:
  explicit Patches(int32_t* runs) : runs_(runs) {}

  void Join(int32_t a, int32_t b) const {
    a = First(a);
    b = First(b);
    if (a == b) return;
    runs_[std::min(a, b)] += runs_[std::max(a, b)];
    runs_[std::max(a, b)] = std::min(a, b);
  }

  // Asked in reading order, it leaves each run with its patch's size for the later ones to read.
  int32_t SizeOf(int32_t run) const {
    return -(runs_[run] = runs_[runs_[run] < 0 ? run : runs_[run]]);
  }

 private:
  int32_t First(int32_t run) const {
    int32_t first = run;
    while (runs_[first] >= 0) first = runs_[first];
    while (run != first) run = std::exchange(runs_[run], first);
    return first;
  }

  int32_t* runs_;
};

class SpeckleFilter {
 public:
  SpeckleFilter(ScratchLayout& layout, int width, int height)
      : words_(width / kWordBits + 1),
        rows_{layout.Take<int16_t>(room()), layout.Take<int16_t>(room())},
        // Storing a mask may write up to a word.
        valid_(layout.Take<Word>(words_ + 1)),
        up_(layout.Take<Word>(words_ + 1)),
        left_{layout.Take<Word>(words_ + 1), layout.Take<Word>(words_ + 1)},
        starts_(layout.Take<Word>(int64_t{words_} * height)),
        ends_(layout.Take<Word>(int64_t{words_} * height)),
        runs_(layout.Take<int32_t>(int64_t{width} * height)) {}

  void Apply(ImageView<int16_t> disparity, SpeckleRule rule) const {
    for (int16_t* row : rows_) std::fill_n(row, room(), rule.invalid);
    std::fill_n(left_[1], words_, 0);
    int32_t first_above = 0;
    int32_t first = 0;
    for (int y = 0; y < disparity.height; ++y) {
      std::copy_n(disparity.Row(y), disparity.width, rows_[y % 2] + 1);
      FindLinks(rows_[y % 2] + 1, rows_[1 - y % 2] + 1, rule, left_[y % 2]);
      const int32_t end = AddRuns(y, first);
      if (y > 0) JoinRuns(y, first, first_above);
      first_above = std::exchange(first, end);
    }
    int32_t run = 0;
    for (int y = 0; y < disparity.height; ++y) DropSmall(y, disparity.Row(y), rule, run);
  }

 private:
  using D = hn::RebindToSigned<D16>;

  // A copy of a row has an invalid pixel before it, and more after it up to a whole word.
  int room() const { return words_ * kWordBits + 1; }
  std::ptrdiff_t WordOf(int y) const { return std::ptrdiff_t{y} * words_; }

  HWY_NOINLINE void FindLinks(const int16_t* row, const int16_t* above, SpeckleRule rule,
                              Word* left) const {
    const auto invalid = hn::Set(D(), rule.invalid);
    const V16 range = hn::Set(D16(), static_cast<uint16_t>(std::min(rule.range, 0xFFFF)));
    const std::array bytes{reinterpret_cast<uint8_t*>(valid_), reinterpret_cast<uint8_t*>(left),
                           reinterpret_cast<uint8_t*>(up_)};
    for (std::ptrdiff_t x = 0, end = room() - 1; x < end; x += kLanes<D>) {
      const auto own = hn::LoadU(D(), row + x);
      const auto near = [&](const int16_t* pixels) SLOTBENCH_STEP {
        const auto other = hn::LoadU(D(), pixels + x);
        const V16 step = hn::BitCast(D16(), hn::Sub(hn::Max(own, other), hn::Min(own, other)));
        return hn::AndNot(hn::Eq(other, invalid), hn::RebindMask(D(), hn::Le(step, range)));
      };
      hn::StoreMaskBits(D(), hn::Ne(own, invalid), bytes[0] + x / 8);
      hn::StoreMaskBits(D(), near(row - 1), bytes[1] + x / 8);
      hn::StoreMaskBits(D(), near(above), bytes[2] + x / 8);
    }
  }

  // Numbers the row's runs from `first` and returns the next number. A run's size is its end less
  // its start, which are met in separate walks.
  HWY_NOINLINE int32_t AddRuns(int y, int32_t first) const {
    Word* const left = left_[y % 2];
    int32_t* started = runs_ + first;
    int32_t* ended = started;
    Word valid_before = 0;
    for (int word = 0; word < words_; ++word) {
      const Word valid = valid_[word];
      left[word] &= valid;
      const Word starts = starts_[WordOf(y) + word] = valid & ~left[word];
      const Word ends = ends_[WordOf(y) + word] = (valid << 1 | valid_before) & ~left[word];
      valid_before = valid >> (kWordBits - 1);
      ForEachBit(starts, [&](int bit) { *started++ = word * kWordBits + bit; });
      ForEachBit(ends, [&](int bit) { *ended++ -= word * kWordBits + bit; });
    }
    return static_cast<int32_t>(started - runs_);
  }

  HWY_NOINLINE void JoinRuns(int y, int32_t first, int32_t first_above) const {
    const Patches patches(runs_);
    Word up_before = 0;
    for (int word = 0; word < words_; ++word) {
      const Word starts = starts_[WordOf(y) + word];
      const Word starts_above = starts_[WordOf(y - 1) + word];
      const Word up = up_[word] & valid_[word];
      const Word joined_already = (up << 1 | up_before) & left_[0][word] & left_[1][word];
      up_before = up >> (kWordBits - 1);
      ForEachBit(up & ~joined_already, [&](int bit) SLOTBENCH_STEP {
        const int later = kWordBits - 1 - bit;
        patches.Join(first + std::popcount(starts << later) - 1,
                     first_above + std::popcount(starts_above << later) - 1);
      });
      first += std::popcount(starts);
      first_above += std::popcount(starts_above);
    }
  }

  // A small run's start bit, added to the bits of where runs go on, carries to its end.
  HWY_NOINLINE void DropSmall(int y, int16_t* row, SpeckleRule rule, int32_t& run) const {
    const Patches patches(runs_);
    Word carry = 0;
    for (int word = 0; word < words_; ++word) {
      const Word starts = starts_[WordOf(y) + word];
      Word small = 0;
      ForEachBit(starts,
                 [&](int bit) { small |= Word{patches.SizeOf(run++) <= rule.size} << bit; });
      const Word unbroken = ~(starts | ends_[WordOf(y) + word]);
      const Word dropped = small | (unbroken & ~(unbroken + (small << 1 | carry)));
      carry = dropped >> (kWordBits - 1);
      ForEachBit(dropped, [&](int bit) { row[word * kWordBits + bit] = rule.invalid; });
    }
  }

  int words_;
  std::array<int16_t*, 2> rows_;  // This row and the one above take turns.
  Word* valid_;
  Word* up_;
  std::array<Word*, 2> left_;
  Word* starts_;
  Word* ends_;  // The pixel after each run.
  int32_t* runs_;
};

bool Reserve(int width, int height, Scratch& scratch) {
  ScratchLayout layout;
  static_cast<void>(SpeckleFilter(layout, width, height));
  return int64_t{width} * height <= hwy::LimitsMax<int32_t>() && layout.Reserve(scratch) != nullptr;
}

void Remove(ImageView<int16_t> disparity, SpeckleRule rule, Scratch& scratch) {
  ScratchLayout layout(scratch.Reserve(0));
  SpeckleFilter(layout, disparity.width, disparity.height).Apply(disparity, rule);
}

}  // namespace
}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace slotbench {

HWY_EXPORT(Reserve);
HWY_EXPORT(Remove);

bool ReserveForSpeckles(ImageView<const int16_t> disparity, SpeckleRule rule, Scratch& scratch) {
  return !rule.applies() ||
         HWY_DYNAMIC_DISPATCH(Reserve)(disparity.width, disparity.height, scratch);
}

void RemoveSpeckles(ImageView<int16_t> disparity, SpeckleRule rule, Scratch& scratch) {
  if (rule.applies()) HWY_DYNAMIC_DISPATCH(Remove)(disparity, rule, scratch);
}

}  // namespace slotbench
#endif
