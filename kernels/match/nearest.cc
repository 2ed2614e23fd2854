// The two nearest neighbours, bit-sliced. The train descriptors are turned so that a vector is a
// plane: one bit of each descriptor of a block. A query picks the planes where it has a one, and
// carry-save adders count them, for every descriptor of the block at once. With
//
//   key = 2 * count + the zeros of the train descriptor
//
// the distance is the query's ones + bits - key. A query with more ones than zeros picks its zeros
// instead, and the distance is its ones - bits + key. So at most half of the planes are read.

#include "kernels/match/nearest.h"

#include <algorithm>
#include <bit>

#include "kernels/workers.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/match/nearest.cc"
#include <hwy/foreach_target.h>

#include "kernels/match/pairwise-inl.h"
#include "kernels/simd/bit_planes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {
namespace {

static_assert(HWY_IS_LITTLE_ENDIAN, "bytes are read as words");
constexpr int kPlane = kLanes<D32>;  // Words.
constexpr int kBlock = 32 * kPlane;  // Train descriptors.
constexpr int kSpan = 2048;          // Train descriptors whose keys are sifted together.
constexpr int kSpanWords = kSpan / 32;
constexpr int kDigits = 4;  // A round adds 16 planes to four digits.
constexpr int kRound = 1 << kDigits;

// For each byte, the offsets of the planes of its ones.
struct ByteOnes {
  std::array<std::array<uint32_t, 8>, 256> offsets{};
  std::array<uint8_t, 256> counts{};
};

constexpr ByteOnes kByteOnes = [] {
  ByteOnes ones;
  for (int byte = 0; byte < 256; ++byte) {
    for (uint32_t bit = 0; bit < 8; ++bit) {
      if ((byte >> bit) % 2 == 1) ones.offsets[byte][ones.counts[byte]++] = bit * kPlane;
    }
  }
  return ones;
}();

// The sizes that follow from a descriptor's length. A block has the planes of its descriptors'
// words, and then those of one more word, which counts their zeros.
struct Shape {
  explicit Shape(int descriptor_bytes) : bytes(descriptor_bytes) {
    while ((1 << (kDigits * levels)) < bits() / 2) ++levels;
  }

  int bits() const { return 8 * bytes; }
  int words() const { return DivideRoundingUp(bytes, 4); }
  int zeros_offset() const { return words() * kBlock; }
  int empty_offset() const { return zeros_offset() + 31 * kPlane; }  // No count reaches 2^31.
  std::ptrdiff_t block_words() const { return zeros_offset() + kBlock; }
  int most_picks() const { return RoundUp(bits() / 2, kRound) + kRound; }
  // The key is at most 1.5 * bits: the digits of every level, one below them and one above.
  int key_planes() const { return kDigits * levels + 2; }

  int bytes;
  int levels = 1;  // Each counts the carries of the one before, until a single carry is left.
};

// Calls use(index, word) for a descriptor's words, the last padded with zeros. Returns its ones.
template <class Use>
HWY_INLINE int ReadWords(const uint8_t* descriptor, int bytes, const Use& use) {
  int ones = 0;
  const auto take = [&](int index, uint32_t word) SLOTBENCH_STEP {
    ones += std::popcount(word);
    use(index, word);
  };
  for (int index = 0; index < bytes / 4; ++index) {
    uint32_t word = 0;
    hwy::CopyBytes<4>(descriptor + 4 * index, &word);
    take(index, word);
  }
  uint32_t rest = 0;
  for (int i = 0; i < bytes % 4; ++i) rest = rest << 8 | descriptor[bytes - 1 - i];
  if (bytes % 4 != 0) take(bytes / 4, rest);
  return ones;
}

// Descriptor 32 * lane + bit of `rows` goes to that bit of that lane.
void SliceBlock(const Shape shape, DescriptorRows rows, uint32_t* HWY_RESTRICT planes) {
  if (rows.height < kBlock) std::fill_n(planes, shape.block_words(), 0);
  for (int i = 0; i < rows.height; ++i) {
    uint32_t* words = planes + i % 32 * kPlane + i / 32;
    const int ones = ReadWords(rows.Row(i), shape.bytes,
                               [words](int index, uint32_t word) { words[index * kBlock] = word; });
    words[shape.zeros_offset()] = shape.bits() - ones;
  }
  for (int word = 0; word <= shape.words(); ++word) TransposeBits(planes + word * kBlock);
}

// The planes that a query picks.
struct Picks {
  const uint32_t* offsets;
  int rounds;
  int ones;
  bool of_ones;
};

Picks Pick(const Shape shape, const uint8_t* query, uint32_t* HWY_RESTRICT offsets) {
  const int ones = ReadWords(query, shape.bytes, [](int, uint32_t) {});
  const bool of_ones = 2 * ones <= shape.bits();
  const int flip = of_ones ? 0 : 0xFF;
  const hn::CappedTag<uint32_t, 8> d;
  auto first_plane = hn::Zero(d);
  uint32_t* next = offsets;
  for (int i = 0; i < shape.bytes; ++i) {
    const int byte = query[i] ^ flip;
    for (int j = 0; j < 8; j += kLanes<decltype(d)>) {
      hn::StoreU(hn::Add(hn::LoadU(d, &kByteOnes.offsets[byte][j]), first_plane), d, next + j);
    }
    next += kByteOnes.counts[byte];
    first_plane = hn::Add(first_plane, hn::Set(d, 8 * kPlane));
  }
  std::fill_n(next, kRound, shape.empty_offset());
  return {offsets, std::max(DivideRoundingUp(static_cast<int>(next - offsets), kRound), 1), ones,
          of_ones};
}

// One level of the count: adds plane(0) and on to the four digits at `start`, and gives each to
// put(digit).
template <class Plane, class Put>
HWY_INLINE void CountLevel(int rounds, const Plane& plane, const uint32_t* start, const Put& put,
                           uint32_t* carries) {
  const D32 d;
  std::array<V32, kDigits> digits;
  for (int i = 0; i < kDigits; ++i) digits[i] = hn::Load(d, start + i * kPlane);
  HWY_UNROLL(1)
  for (std::ptrdiff_t round = 0; round < rounds; ++round) {
    const auto of_round = [&](int i) SLOTBENCH_STEP { return plane(round * kRound + i); };
    hn::Store(CountPlanes<kRound>(digits.data(), of_round), d, carries + round * kPlane);
  }
  for (const V32& digit : digits) put(digit);
}

// Writes the planes of one query's keys for one block, the lowest first and a span apart, inverted
// if need be so that the greatest is the nearest. The adders start from the zeros, so adding those
// is free.
HWY_INLINE void ComputeKeys(const Shape shape, const uint32_t* HWY_RESTRICT planes,
                            const Picks picks, uint32_t* HWY_RESTRICT carries,
                            uint32_t* HWY_RESTRICT keys) {
  const D32 d;
  const auto put = [&](V32 digit) SLOTBENCH_STEP {
    hn::Store(hn::Xor(digit, hn::Set(d, picks.of_ones ? 0 : ~0U)), d, keys);
    keys += kSpanWords;
  };
  const auto picked = [&](std::ptrdiff_t i)
                          SLOTBENCH_STEP { return hn::Load(d, planes + picks.offsets[i]); };
  const auto carried = [&](std::ptrdiff_t i)
                           SLOTBENCH_STEP { return hn::Load(d, carries + i * kPlane); };
  const uint32_t* zeros = planes + shape.zeros_offset();
  put(hn::Load(d, zeros));
  zeros += kPlane;
  int rounds = picks.rounds;
  CountLevel(rounds, picked, zeros, put, carries);
  for (int level = 1; level < shape.levels; ++level) {
    for (int i = rounds; i % kRound != 0; ++i) hn::Store(hn::Zero(d), d, carries + i * kPlane);
    rounds = DivideRoundingUp(rounds, kRound);
    zeros += kDigits * kPlane;
    CountLevel(rounds, carried, zeros, put, carries);
  }
  put(hn::Or(carried(0), hn::Load(d, zeros + kDigits * kPlane)));
}

// Finds the greatest key of a span. From the top digit down, the descriptors with a one there stay,
// if there are any.
class Sieve {
 public:
  // Starts with `count` descriptors, but for one if `except` is not negative.
  HWY_INLINE void Fill(int count, int except) {
    const D32 d;
    live_ = shortfall_ = 0;
    uint32_t* words = sets_[0].data();
    for (int i = 0; i < kSpanWords; i += kPlane) {
      hn::Store(hn::VecFromMask(d, hn::Lt(hn::Iota(d, i), hn::Set(d, count / 32))), d, words + i);
    }
    if (count % 32 != 0) words[count / 32] = (1U << (count % 32)) - 1;
    if (except >= 0) words[except / 32] ^= 1U << (except % 32);
  }

  HWY_INLINE void Sift(const uint32_t* HWY_RESTRICT digit, int words) {
    const D32 d;
    const uint32_t* HWY_RESTRICT from = sets_[live_].data();
    uint32_t* HWY_RESTRICT to = sets_[1 - live_].data();
    V32 any = hn::Zero(d);
    const auto sift = [&](int i) SLOTBENCH_STEP {
      const V32 kept = hn::And(hn::Load(d, from + i), hn::Load(d, digit + i));
      hn::Store(kept, d, to + i);
      any = hn::Or(any, kept);
    };
    if (words == kSpanWords) {
      HWY_UNROLL(16)
      for (int i = 0; i < kSpanWords; i += kPlane) sift(i);
    } else {
      HWY_UNROLL(1)
      for (int i = 0; i < words; i += kPlane) sift(i);
    }
    const int none = int{hn::AllTrue(d, hn::Eq(any, hn::Zero(d)))};
    live_ ^= 1 - none;
    shortfall_ = 2 * shortfall_ + none;
  }

  // The first of the descriptors that have stayed.
  HWY_INLINE int First(int words) const {
    const D32 d;
    V32 first = hn::Set(d, ~0U);
    HWY_UNROLL(1)
    for (int i = 0; i < words; i += kPlane) {
      const V32 empty = hn::VecFromMask(d, hn::Eq(hn::Load(d, &sets_[live_][i]), hn::Zero(d)));
      first = hn::Min(first, hn::Or(hn::Iota(d, i), empty));
    }
    const auto word = static_cast<int>(hn::ReduceMin(d, first));
    return 32 * word + std::countr_zero(sets_[live_][word]);
  }

  // How far their key is below one of all ones.
  int shortfall() const { return shortfall_; }

 private:
  HWY_ALIGN std::array<std::array<uint32_t, kSpanWords>, 2> sets_;  // A bit for each descriptor.
  int live_;
  int shortfall_;
};

// A few queries, which are searched for together.
struct Tile {
  Tile(const Shape& shape, ScratchLayout& layout)
      : capacity(std::max(
            kWorkingSetBytes / 4 / (shape.most_picks() + shape.key_planes() * kSpanWords), 1)),
        picks(layout.Take<Picks>(capacity)),
        offsets(layout.Take<uint32_t>(capacity * shape.most_picks())),
        sieves(layout.Take<Sieve>(capacity)),
        keys(layout.Take<uint32_t>(capacity * shape.key_planes() * kSpanWords)),
        carries(layout.Take<uint32_t>((shape.most_picks() / kRound + kRound) * kPlane)) {}

  int capacity;
  Picks* picks;
  uint32_t* offsets;
  Sieve* sieves;
  uint32_t* keys;  // By query, digit and block.
  uint32_t* carries;
  int size = 0;
  NearestTwo* nearest = nullptr;
};

// One block's planes stay in the nearest cache while the whole tile is counted against them.
HWY_NOINLINE void CountSpan(const Shape shape, const Tile tile, const uint32_t* planes, int count) {
  for (int block = 0; block * kBlock < count; ++block) {
    for (int q = 0; q < tile.size; ++q) {
      ComputeKeys(shape, planes + block * shape.block_words(), tile.picks[q], tile.carries,
                  tile.keys + q * shape.key_planes() * kSpanWords + block * kPlane);
    }
  }
}

// Each digit waits for the one before, so the queries take turns.
HWY_NOINLINE void SiftSpan(const Shape shape, const Tile tile, int first_index, int count) {
  const int words = DivideRoundingUp(count, kBlock) * kPlane;
  for (int q = 0; q < tile.size; ++q) tile.sieves[q].Fill(count, -1);
  for (int left = std::min(count, 2); left > 0; --left) {
    for (int digit = shape.key_planes() - 1; digit >= 0; --digit) {
      for (int q = 0; q < tile.size; ++q) {
        tile.sieves[q].Sift(tile.keys + (q * shape.key_planes() + digit) * kSpanWords, words);
      }
    }
    for (int q = 0; q < tile.size; ++q) {
      Sieve& sieve = tile.sieves[q];
      const Picks& picks = tile.picks[q];
      const int index = sieve.First(words);
      const int least =
          picks.of_ones ? shape.bits() + 1 - (1 << shape.key_planes()) : -shape.bits();
      Offer({first_index + index, picks.ones + least + sieve.shortfall()}, tile.nearest[q]);
      if (left > 1) sieve.Fill(count, index);
    }
  }
}

void SearchFor(const Shape shape, Tile tile, DescriptorRows query, const uint32_t* planes,
               int trains, NearestTwo* nearest) {
  for (int first = 0; first < query.height; first += tile.size) {
    tile.size = std::min(tile.capacity, query.height - first);
    tile.nearest = nearest + first;
    for (int q = 0; q < tile.size; ++q) {
      tile.picks[q] = Pick(shape, query.Row(first + q), tile.offsets + q * shape.most_picks());
    }
    for (int done = 0, count = 0; done < trains; done += count) {
      count = std::min(kSpan, trains - done);
      CountSpan(shape, tile, planes + done / kBlock * shape.block_words(), count);
      SiftSpan(shape, tile, done, count);
    }
  }
}

// Rough costs of the two ways, in comparisons of one byte. Whole blocks are sliced and counted, and
// each query picks its planes. The planes of long descriptors outgrow the caches.
bool SlicingPays(DescriptorRows query, DescriptorRows train) {
  constexpr int kLongest = 256;
  if (query.width > kLongest) return false;
  const int64_t bytes = query.width;
  const int64_t queries = std::min(query.height, 1 << 20);
  const int64_t trains = std::min(train.height, 1 << 20);
  const int64_t lanes = RoundUp(static_cast<int>(trains), kBlock);
  return (bytes + 8) * (lanes * (11 + queries / 3) + 100 * queries) <
         queries * trains * (bytes + 64);
}

Status Search(DescriptorRows query, DescriptorRows train, std::vector<NearestTwo>& nearest,
              const Parallel& parallel, Scratch& scratch) {
  const int tasks = TaskCount(parallel, query.height / 64);
  if (!SlicingPays(query, train)) {
    nearest.assign(query.height, {});
    ForEachPart(parallel, {0, query.height}, tasks, [&](Span part, int) HWY_ATTR {
      SearchPairwise(query.Crop(0, part.first, query.width, part.size()), train,
                     &nearest[part.first]);
    });
    return {};
  }
  const Shape shape(query.width);
  const int blocks = (train.height - 1) / kBlock + 1;
  ScratchLayout tile_layout;
  static_cast<void>(Tile(shape, tile_layout));
  ScratchLayout layout;
  const auto plane_array = layout.Add<uint32_t>(int64_t{blocks} * shape.block_words());
  const auto tile_array = layout.Add<std::byte>(tasks * tile_layout.bytes());
  std::byte* memory = layout.Reserve(scratch);
  if (memory == nullptr) return kOutOfMemory;

  uint32_t* planes = plane_array.In(memory);
  for (int block = 0; block < blocks; ++block) {
    const int first = block * kBlock;
    SliceBlock(shape, train.Crop(0, first, train.width, std::min(kBlock, train.height - first)),
               planes + block * shape.block_words());
  }
  nearest.assign(query.height, {});
  ForEachPart(parallel, {0, query.height}, tasks, [&](Span part, int task) HWY_ATTR {
    ScratchLayout own(tile_array.In(memory) + task * tile_layout.bytes());
    SearchFor(shape, {shape, own}, query.Crop(0, part.first, query.width, part.size()), planes,
              train.height, &nearest[part.first]);
  });
  return {};
}

}  // namespace
}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace slotbench {

HWY_EXPORT(Search);

Status match::FindNearestTwo(DescriptorRows query, DescriptorRows train,
                             std::vector<NearestTwo>& nearest, const Parallel& parallel,
                             Scratch& scratch) {
  return HWY_DYNAMIC_DISPATCH(Search)(query, train, nearest, parallel, scratch);
}

}  // namespace slotbench
#endif
