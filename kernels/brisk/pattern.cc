// The tables are worked out by the compiler, and the rest by basic IEEE arithmetic. A maths library
// would round differently from one target to the next.

#include "kernels/brisk/pattern.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

namespace slotbench::brisk {
namespace {

using std::numbers::pi;

// The sum of x^n / n! over n = first, first + step and so on, each term `sign` times the last.
constexpr double Series(double x, int first, int step, double sign) {
  double sum = 0;
  double term = first == 0 ? 1 : x;
  for (int n = first; n < 40; n += step) {
    sum += term;
    term *= sign * (step == 1 ? x / (n + 1) : x * x / ((n + 1) * (n + 2)));
  }
  return sum;
}

constexpr double Sin(double x) { return Series(x, 1, 2, -1); }
constexpr double Cos(double x) { return Series(x, 0, 2, -1); }
constexpr double Exp(double x) { return Series(x, 0, 1, 1); }
constexpr int32_t Round(double x) { return static_cast<int32_t>(x < 0 ? x - 0.5 : x + 0.5); }

struct Ring {
  double radius;
  int points;
  double half_gap = radius * Sin(pi / points);  // Half the distance between neighbours.
};

constexpr std::array<Ring, kRings> kRingShapes{
    {{0, 1}, {0.85 * 2.9, 10}, {0.85 * 4.9, 14}, {0.85 * 7.4, 15}, {0.85 * 10.8, 20}}};

struct Position {
  double x;
  double y;
  int ring;
};

constexpr auto kPositions = [] {
  std::array<Position, kPatternPoints> positions{};
  auto* next = positions.data();
  for (int ring = 0; ring < kRings; ++ring) {
    const Ring& shape = kRingShapes[ring];
    for (int i = 0; i < shape.points; ++i) {
      const double angle = 2 * pi * i / shape.points;
      *next++ = {shape.radius * Cos(angle), shape.radius * Sin(angle), ring};
    }
  }
  return positions;
}();

// Calls visit(i, j, dx, dy, squared length) for every pair, in BRISK's order.
template <class Visit>
constexpr void ForEachPair(const Visit& visit) {
  for (uint8_t i = 1; i < kPatternPoints; ++i) {
    for (uint8_t j = 0; j < i; ++j) {
      const double dx = kPositions[j].x - kPositions[i].x;
      const double dy = kPositions[j].y - kPositions[i].y;
      visit(i, j, dx, dy, dx * dx + dy * dy);
    }
  }
}

struct ShortPair {
  PointPair points;
  int32_t rank;  // Orders the pairs by length, and then by place.
};

constexpr auto kShortPairs = [] {
  std::array<ShortPair, kMaxPairs> pairs{};
  int count = 0;
  ForEachPair([&](uint8_t i, uint8_t j, double, double, double squared) {
    if (squared >= 5.85 * 5.85) return;
    pairs[count] = {{i, j}, Round(squared * 10'000) * kMaxPairs + count};
    ++count;
  });
  return pairs;
}();

// The 64 scales span a factor of 30.
constexpr double Magnification(double scale) {
  constexpr double kLogOf30 = 3.4011973816621555;
  return Exp(scale * kLogOf30 / kScales);
}

constexpr auto kMagnifications = [] {
  std::array<double, kScales> factors{};
  for (int scale = 0; scale < kScales; ++scale) factors[scale] = Magnification(scale);
  return factors;
}();

// As bits, which order positive floats and are quicker to compare.
constexpr auto kLeastSizes = [] {
  constexpr double kSizeOfScale0 = 12 * 0.6;
  std::array<int32_t, kScales> sizes{};
  for (int scale = 0; scale < kScales; ++scale) {
    sizes[scale] =
        std::bit_cast<int32_t>(static_cast<float>(kSizeOfScale0 * Magnification(scale - 0.5)));
  }
  return sizes;
}();

// Sizes from 4 to 1024 fall into buckets by their leading bits, so finely that none spans three
// scales.
constexpr int kBucketShift = 18;
constexpr int32_t kFirstBucket = std::bit_cast<int32_t>(4.0F) >> kBucketShift;

constexpr auto kScaleOfBucket = [] {
  std::array<uint8_t, 256> scales{};
  uint8_t scale = 0;
  for (int bucket = 0; bucket < std::ssize(scales); ++bucket) {
    while (scale < kScales - 2 && kLeastSizes[scale + 1] <= (kFirstBucket + bucket)
                                                                << kBucketShift) {
      ++scale;
    }
    scales[bucket] = scale;
  }
  return scales;
}();

constexpr int kSineBits = 15;

constexpr auto kSines = [] {
  std::array<int32_t, kRotations> sines{};
  constexpr int kHalf = kRotations / 2;
  for (int i = 0; i <= kHalf / 2; ++i) {
    const int32_t sine = Round(Sin(pi * i / kHalf) * (1 << kSineBits));
    sines[i] = sines[kHalf - i] = sine;
    sines[kHalf + i] = sines[(kRotations - i) % kRotations] = -sine;
  }
  return sines;
}();

Scale MakeScale(double magnification, double pattern_scale) {
  Scale scale{};
  std::array<double, kRings> half_sides{};
  for (int ring = 0; ring < kRings; ++ring) {
    const Ring& shape = kRingShapes[ring];
    const double half_gap = ring == 0 ? 0.5 : shape.half_gap * pattern_scale;
    // A box of one pixel interpolates bilinearly, so none need be smaller.
    half_sides[ring] = std::max(1.3 * magnification * half_gap, 0.5);
    const double reach = magnification * pattern_scale * shape.radius + half_sides[ring];
    scale.border = std::max(scale.border, static_cast<int32_t>(reach) + 2);
  }
  constexpr double kMostHalfSide = 2048;  // 255 * 4096^2 < 2^32.
  const double largest = std::ranges::max(half_sides);
  while (largest * (2 << scale.fraction_bits) <= kMostHalfSide) ++scale.fraction_bits;

  const double unit = 1 << scale.fraction_bits;
  scale.zoom = Round(magnification * pattern_scale * unit * (1 << kZoomBits));
  for (int ring = 0; ring < kRings; ++ring) {
    scale.half_side[ring] = Round(half_sides[ring] * unit);
    // Rounded up, so that a flat patch gives the same intensity on every ring.
    const double area = 4.0 * scale.half_side[ring] * scale.half_side[ring];
    scale.reciprocal[ring] = static_cast<uint32_t>(0x1p32 * (1 << kIntensityBits) / area) + 1;
  }
  return scale;
}

// For 0 to 1, within 0.001 degrees: Abramowitz and Stegun, formula 4.4.47.
float ArcTangentInDegrees(float x) {
  const float s = x * x;
  const float factor =
      0.9998660F + s * (-0.3302995F + s * (0.1801410F + s * (-0.0851330F + s * 0.0208351F)));
  return x * static_cast<float>(180 / pi) * factor;
}

}  // namespace

constexpr std::array<Point, kPatternPoints> kPoints = [] {
  std::array<Point, kPatternPoints> points{};
  for (int i = 0; i < kPatternPoints; ++i) {
    const auto [x, y, ring] = kPositions[i];
    points[i] = {Round(x * (1 << kPointBits)), Round(y * (1 << kPointBits)), ring, 0, 0};
  }
  // OpenCV rounds the negative weights towards zero, and its angles show it.
  // NOLINTNEXTLINE(bugprone-incorrect-roundings)
  const auto weigh = [](double slope) { return static_cast<int32_t>(2048 * slope + 0.5); };
  ForEachPair([&](uint8_t i, uint8_t j, double dx, double dy, double squared) {
    if (squared <= 8.2 * 8.2) return;
    points[i].weight_x += weigh(dx / squared);
    points[j].weight_x -= weigh(dx / squared);
    points[i].weight_y += weigh(dy / squared);
    points[j].weight_y -= weigh(dy / squared);
  });
  return points;
}();

Scales MakeScales(float pattern_scale) {
  Scales scales;
  for (int i = 0; i < kScales; ++i) scales[i] = MakeScale(kMagnifications[i], pattern_scale);
  return scales;
}

int ScaleIndex(float size) {
  const auto bits = std::bit_cast<int32_t>(size);
  const int scale = kScaleOfBucket[std::clamp((bits >> kBucketShift) - kFirstBucket, 0, 255)];
  return scale + int{bits >= kLeastSizes[scale + 1]};
}

Turn ZoomedTurn(int32_t zoom, int rotation) {
  const auto zoomed_sine = [zoom](int step) {
    return (zoom * kSines[step & (kRotations - 1)] + (1 << (kSineBits - 1))) >> kSineBits;
  };
  return {zoomed_sine(rotation + kRotations / 4), zoomed_sine(rotation)};
}

Orientation OrientationOf(int32_t gradient_x, int32_t gradient_y) {
  const int32_t across = std::abs(gradient_x);
  const int32_t down = std::abs(gradient_y);
  const float in_octant = ArcTangentInDegrees(static_cast<float>(std::min(across, down)) /
                                              static_cast<float>(std::max({across, down, 1})));
  // By table, since no branch on the octant could be predicted.
  struct Octant {
    float start;
    float direction;
  };
  static constexpr std::array<Octant, 8> kOctants{
      {{0, 1}, {90, -1}, {180, -1}, {90, 1}, {0, -1}, {-90, 1}, {-180, 1}, {-90, -1}}};
  const Octant octant =
      kOctants[int{down > across} + 2 * int{gradient_x < 0} + 4 * int{gradient_y < 0}];
  const float degrees = octant.start + octant.direction * in_octant;
  // As in OpenCV, a negative angle is rounded towards zero.
  // NOLINTNEXTLINE(bugprone-incorrect-roundings)
  const auto rotation = static_cast<int>(degrees * (kRotations / 360.0F) + 0.5F);
  return {degrees < 0 ? degrees + 360 : degrees, rotation & (kRotations - 1)};
}

std::vector<PointPair> ChoosePairs(const BriskOptions& options) {
  std::vector<PointPair> pairs = options.pairs;
  if (pairs.empty()) {
    std::array<int32_t, kMaxPairs> ranks{};
    std::ranges::transform(kShortPairs, ranks.begin(), &ShortPair::rank);
    std::ranges::nth_element(ranks, ranks.begin() + options.bits - 1);
    for (const ShortPair& pair : kShortPairs) {
      if (pair.rank <= ranks[options.bits - 1]) pairs.push_back(pair.points);
    }
  }
  pairs.resize(std::min(pairs.size(), static_cast<size_t>(options.bits)));
  return pairs;
}

}  // namespace slotbench::brisk
