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

#include "kernels/scratch_layout.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/match/nearest.cc"
#include <hwy/foreach_target.h>

#include "kernels/simd/bit_planes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace slotbench::HWY_NAMESPACE {
namespace {

static_assert(HWY_IS_LITTLE_ENDIAN, "bytes are read as words");
constexpr int kPlane = kLanes<D32>;  // Words.
constexpr int kBlock = 32 * kPlane;  // Train descriptors.
constexpr int kSpan = 8;             // Blocks whose keys are searched together.
constexpr int kDigits = 4;           // A round adds 16 planes to four digits.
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

// One level of the count: adds plane(0) and on to the four digits at `start`, and stores them.
template <class Plane>
HWY_INLINE void CountLevel(int rounds, const Plane& plane, const uint32_t* start, uint32_t* key,
                           uint32_t* carries) {
  const D32 d;
  std::array<V32, kDigits> digits;
  for (int i = 0; i < kDigits; ++i) digits[i] = hn::Load(d, start + i * kPlane);
  HWY_UNROLL(1)
  for (std::ptrdiff_t round = 0; round < rounds; ++round) {
    const auto of_round = [&](int i) SLOTBENCH_STEP { return plane(round * kRound + i); };
    hn::Store(CountPlanes<kDigits>(digits.data(), of_round), d, carries + round * kPlane);
  }
  for (int i = 0; i < kDigits; ++i) hn::Store(digits[i], d, key + i * kPlane);
}

// Writes the planes of one query's keys for one block, the lowest first. The adders start from the
// zeros, so adding those is free.
HWY_INLINE void ComputeKeys(const Shape shape, const uint32_t* HWY_RESTRICT planes,
                            const Picks picks, uint32_t* HWY_RESTRICT carries,
                            uint32_t* HWY_RESTRICT key) {
  const D32 d;
  const uint32_t* zeros = planes + shape.zeros_offset();
  hn::Store(hn::Load(d, zeros), d, key);
  const auto picked = [&](std::ptrdiff_t i) SLOTBENCH_STEP {
    V32 plane = hn::Load(d, planes + picks.offsets[i]);
    Settle(plane);
    return plane;
  };
  const auto carried = [&](std::ptrdiff_t i)
                           SLOTBENCH_STEP { return hn::Load(d, carries + i * kPlane); };
  int rounds = picks.rounds;
  int digit = kPlane;
  CountLevel(rounds, picked, zeros + digit, key + digit, carries);
  for (int level = 1; level < shape.levels; ++level) {
    for (int i = rounds; i % kRound != 0; ++i) hn::Store(hn::Zero(d), d, carries + i * kPlane);
    rounds = DivideRoundingUp(rounds, kRound);
    digit += kDigits * kPlane;
    CountLevel(rounds, carried, zeros + digit, key + digit, carries);
  }
  digit += kDigits * kPlane;
  hn::Store(hn::Or(carried(0), hn::Load(d, zeros + digit)), d, key + digit);
}

// A bit for each descriptor of a span.
struct SpanBits {
  HWY_ALIGN std::array<uint32_t, size_t{kSpan} * kPlane> words;
};

// Finds the first of the nearest among `candidates`, and removes it from them. From the top digit
// down, those with the better digit stay, if there are any.
HWY_INLINE Neighbour TakeNearest(const Shape shape, const uint32_t* keys, const Picks picks,
                                 SpanBits& candidates) {
  const D32 d;
  const V32 worse = hn::Set(d, picks.of_ones ? 0 : ~0U);
  const int key_words = shape.key_planes() * kPlane;
  std::array<V32, kSpan> alive;
  for (int b = 0; b < kSpan; ++b) alive[b] = hn::Load(d, &candidates.words[b * kPlane]);
  int shortfall = 0;  // From the best key that the planes could hold.
  for (int digit = key_words - kPlane; digit >= 0; digit -= kPlane) {
    const auto better = [&](int b) SLOTBENCH_STEP {
      return hn::Xor(hn::Load(d, keys + b * key_words + digit), worse);
    };
    V32 any = hn::Zero(d);
    for (int b = 0; b < kSpan; ++b) any = hn::OrAnd(any, alive[b], better(b));
    const int none = static_cast<int>(hn::AllTrue(d, hn::Eq(any, hn::Zero(d))));
    const V32 spare_all = hn::Set(d, static_cast<uint32_t>(-none));
    for (int b = 0; b < kSpan; ++b) alive[b] = hn::And(alive[b], hn::Or(better(b), spare_all));
    shortfall = 2 * shortfall + none;
  }

  SpanBits nearest;
  V32 first_word = hn::Set(d, ~0U);
  for (int b = 0; b < kSpan; ++b) {
    hn::Store(alive[b], d, &nearest.words[b * kPlane]);
    const V32 empty = hn::VecFromMask(d, hn::Eq(alive[b], hn::Zero(d)));
    first_word = hn::Min(first_word, hn::Or(hn::Iota(d, b * kPlane), empty));
  }
  const auto word = static_cast<int>(hn::ReduceMin(d, first_word));
  const int bit = std::countr_zero(nearest.words[word]);
  candidates.words[word] ^= 1U << bit;
  const int least = picks.of_ones ? shape.bits() + 1 - (1 << shape.key_planes()) : -shape.bits();
  return {32 * word + bit, picks.ones + least + shortfall};
}

// Takes a neighbour that comes after those in `best`. Returns whether it is the new first.
HWY_INLINE bool Offer(Neighbour neighbour, NearestTwo& best) {
  const auto beats = [&](Neighbour other) {
    return static_cast<uint32_t>(neighbour.distance) < static_cast<uint32_t>(other.distance);
  };
  const bool first = beats(best.first);
  if (beats(best.second)) best.second = neighbour;
  if (first) std::swap(best.first, best.second);
  return first;
}

// A tile of queries against a span of train descriptors, the first of which has `first_index`. One
// block's planes stay in the nearest cache while the whole tile is counted against them.
HWY_NOINLINE void SearchSpan(const Shape shape, const uint32_t* planes, int first_index, int count,
                             const Picks* tile, int queries, uint32_t* carries, uint32_t* keys,
                             NearestTwo* nearest) {
  const int key_words = shape.key_planes() * kPlane;
  for (int b = 0; b * kBlock < count; ++b) {
    for (int q = 0; q < queries; ++q) {
      ComputeKeys(shape, planes + b * shape.block_words(), tile[q], carries,
                  keys + (q * kSpan + b) * key_words);
    }
  }
  SpanBits all{};
  std::fill_n(all.words.begin(), count / 32, ~0U);
  if (count % 32 != 0) all.words[count / 32] = (1U << (count % 32)) - 1;
  for (int q = 0; q < queries; ++q) {
    SpanBits candidates = all;
    for (int taken = 0; taken < std::min(count, 2); ++taken) {
      Neighbour neighbour = TakeNearest(shape, keys + q * kSpan * key_words, tile[q], candidates);
      neighbour.index += first_index;
      if (!Offer(neighbour, nearest[q])) break;
    }
  }
}

Status Search(DescriptorRows query, DescriptorRows train, std::vector<NearestTwo>& nearest,
              Scratch& scratch) {
  const Shape shape(query.width);
  const int key_words = kSpan * shape.key_planes() * kPlane;
  const int tile_size = std::max(kWorkingSetBytes / 4 / (shape.most_picks() + key_words), 1);
  const int blocks = (train.height - 1) / kBlock + 1;
  ScratchLayout layout;
  const auto plane_array = layout.Add<uint32_t>(int64_t{blocks} * shape.block_words());
  const auto pick_array = layout.Add<Picks>(tile_size);
  const auto offset_array = layout.Add<uint32_t>(tile_size * shape.most_picks());
  const auto key_array = layout.Add<uint32_t>(tile_size * key_words);
  const auto carry_array = layout.Add<uint32_t>((shape.most_picks() / kRound + kRound) * kPlane);
  std::byte* memory = layout.Reserve(scratch);
  if (memory == nullptr) return Status::Error("there is not enough memory for the descriptors");

  const auto planes = [&](int block) {
    return plane_array.In(memory) + block * shape.block_words();
  };
  const auto rows_from = [&](int block, int most) {
    return train.Crop(0, block * kBlock, train.width,
                      std::min(most, train.height - block * kBlock));
  };
  for (int block = 0; block < blocks; ++block) {
    SliceBlock(shape, rows_from(block, kBlock), planes(block));
  }
  nearest.assign(query.height, {});
  Picks* tile = pick_array.In(memory);
  for (int first = 0, queries = 0; first < query.height; first += queries) {
    queries = std::min(tile_size, query.height - first);
    for (int q = 0; q < queries; ++q) {
      tile[q] = Pick(shape, query.Row(first + q), offset_array.In(memory) + q * shape.most_picks());
    }
    for (int block = 0; block < blocks; block += kSpan) {
      SearchSpan(shape, planes(block), block * kBlock, rows_from(block, kSpan * kBlock).height,
                 tile, queries, carry_array.In(memory), key_array.In(memory), &nearest[first]);
    }
  }
  return {};
}

}  // namespace
}  // namespace slotbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace slotbench {

HWY_EXPORT(Search);

Status match::FindNearestTwo(DescriptorRows query, DescriptorRows train,
                             std::vector<NearestTwo>& nearest, Scratch& scratch) {
  return HWY_DYNAMIC_DISPATCH(Search)(query, train, nearest, scratch);
}

}  // namespace slotbench
#endif
