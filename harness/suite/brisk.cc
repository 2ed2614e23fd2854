// BRISK's variants: `reference` is plain C++, `paper` is that with the thesis's vector steps, and
// `tuned` is the library. Each of the thesis's six optimisations is a parameter.

#include <slotbench/benchmark.h>
#include <slotbench/brisk.h>
#include <slotbench/match.h>

#include <algorithm>
#include <cstring>
#include <memory>

#include "harness/suite/list_output.h"
#include "harness/suite/peers.h"
#include "kernels/paper.h"
#include "kernels/reference/features.h"

namespace slotbench::suite {
namespace {

const Kernel kBinaryTests("binary_tests", [](Case& c) {
  const int keypoints = c.Parameter("keypoints", {1024, 1, 16384});
  const int count = c.Parameter("pairs", {kMaxPairs, kMinPairs, kMaxPairs});
  const auto intensities =
      c.Input<int32_t>("intensities", kPatternPoints, keypoints, {0, (1 << 18) - 1});
  const auto* pairs = reinterpret_cast<const PointPair*>(
      c.Input<uint8_t>("pairs", 2 * count, 1, {0, kPatternPoints - 1}).data);
  const auto out = c.Output<uint8_t>("descriptors", DescriptorBytes(count), keypoints);
  c.Work("keypoint", keypoints);
  c.Reference([=] { reference::BinaryTests(intensities, pairs, count, out); });
  c.Variant("paper", [=] { paper::BinaryTests(intensities, pairs, count, out); });
  c.Variant("tuned", [=] { Require(BinaryTests(intensities, pairs, count, out)); });
});

bool Switch(Case& c, const char* name, bool on) { return c.Parameter(name, {int{on}, 0, 1}) == 1; }

struct Stages {
  bool detect;
  bool describe;
};

struct BriskCase {
  BriskOptions options;
  BriskSteps paper_steps = reference::PlainSteps();
  BriskSteps tuned_steps = reference::PlainSteps();
};

BriskCase BriskParameters(Case& c, Stages stages) {
  BriskCase chosen;
  BriskOptions& options = chosen.options;
  options.threshold = c.Parameter("threshold", {options.threshold, 1, 255});
  options.octaves = c.Parameter("octaves", {options.octaves, 0, kMaxOctaves});
  options.max_keypoints = c.Parameter("keep", {0, 0, 1'000'000, 1, 1000});
  if (stages.detect) {
    options.interpolate_layers = Switch(c, "interpolate", true);
    if (Switch(c, "vector_resample", true)) {
      chosen.paper_steps.half_sample = chosen.tuned_steps.half_sample = HalfSample;
      chosen.paper_steps.two_third_sample = chosen.tuned_steps.two_third_sample = TwoThirdSample;
    }
  }
  if (stages.describe) {
    options.pattern_scale =
        static_cast<float>(c.Parameter("pattern_percent", {100, 25, 400, 1, 150})) / 100;
    options.bits = c.Parameter("bits", {options.bits, kMinPairs, kMaxPairs});
    options.skip_unused_points = Switch(c, "skip_unused", true);
    options.upright = Switch(c, "upright", false);
    if (Switch(c, "vector_tests", true)) {
      chosen.tuned_steps.binary_tests = BinaryTests;
      chosen.paper_steps.binary_tests = [](auto... arguments) {
        paper::BinaryTests(arguments...);
        return Status();
      };
    }
  }
  return chosen;
}

void DeclareBrisk(Case& c, Stages stages) {
  const BriskCase chosen = BriskParameters(c, stages);
  const BriskOptions& options = chosen.options;
  const Image image = c.Image();

  // The keypoints size the outputs, and are the input of description alone.
  const auto tuned = std::make_shared<Brisk>(options, Parallel(), chosen.tuned_steps);
  const auto features = std::make_shared<Features>();
  Require(tuned->Detect(image, features->keypoints));
  const std::vector<Keypoint> given = features->keypoints;
  const ListOutput<Keypoint> keypoints(c, "keypoints", given.size());
  const ListOutput<uint8_t> descriptors(
      c, "descriptors", stages.describe ? given.size() * DescriptorBytes(options.bits) : 0);
  if (!stages.detect) c.Work("keypoint", std::max<int64_t>(std::ssize(given), 1));

  const auto run = [&](const auto& brisk) {
    return [=] {
      features->descriptors.clear();
      if (stages.detect) {
        Require(brisk->Detect(image, features->keypoints));
      } else {
        features->keypoints = given;
      }
      if (stages.describe) Require(brisk->Describe(image, *features));
      keypoints.Write(features->keypoints);
      descriptors.Write(features->descriptors);
    };
  };
  const bool slow = c.emulated() && image.width * image.height > 200'000;
  c.Reference(run(std::make_shared<reference::Brisk>(options))).TooSlowIf(slow);
  c.Variant("paper", run(std::make_shared<reference::Brisk>(options, chosen.paper_steps)))
      .TooSlowIf(slow);
  c.Variant("tuned", run(tuned));
  if constexpr (kHaveOpenCv) {
    const bool same_job = options.bits == kMaxPairs && !options.upright &&
                          (options.max_keypoints == 0 || !stages.detect) &&
                          std::min(image.width, image.height) >> options.octaves >= 6;
    c.Peer("opencv", !stages.detect    ? opencv::BriskDescribe(image, options, given)
                     : stages.describe ? opencv::BriskDetectAndDescribe(image, options)
                                       : opencv::BriskDetect(image, options))
        .Unchecked()
        .OnlyIf([=] { return same_job; },
                "512 bits, orientation, every keypoint and room for every octave");
  }
}

// A keypoint needs some 30 pixels each way.
constexpr KernelOptions kRoomForKeypoints{.check_margin = 80};

const Kernel kBriskDetect("brisk_detect", kRoomForKeypoints,
                          [](Case& c) { DeclareBrisk(c, {.detect = true, .describe = false}); });
const Kernel kBriskDescribe("brisk_describe", kRoomForKeypoints,
                            [](Case& c) { DeclareBrisk(c, {.detect = false, .describe = true}); });
const Kernel kBrisk("brisk", kRoomForKeypoints,
                    [](Case& c) { DeclareBrisk(c, {.detect = true, .describe = true}); });

const Kernel kHammingMatch("hamming_match", [](Case& c) {
  const int queries = c.Parameter("queries", {500, 1, 1'000'000, 1, 40});
  const int trains = c.Parameter("train", {2000, 1, 1'000'000, 1, 4500});
  const int bytes = c.Parameter("bytes", {64, 1, kMaxDescriptorBytes, 1, 80});
  const DescriptorRows query = c.Input<uint8_t>("query", bytes, queries);
  const DescriptorRows train = c.Input<uint8_t>("train", bytes, trains);
  const auto out = c.Output<int32_t>("nearest two", sizeof(NearestTwo) / sizeof(int32_t), queries);
  const auto write = [=](int i, const NearestTwo& two) {
    std::memcpy(out.Row(i), &two, sizeof two);
  };
  c.Work("pair", int64_t{queries} * trains);
  c.Reference([=] {
     for (int i = 0; i < queries; ++i) write(i, reference::FindNearestTwo(query.Row(i), train));
   }).TooSlowIf(c.emulated() && int64_t{queries} * trains > 200'000);
  c.Variant("tuned", [=, matcher = std::make_shared<HammingMatcher>(),
                      nearest = std::vector<NearestTwo>()]() mutable {
    Require(matcher->FindNearestTwo(query, train, nearest));
    for (int i = 0; i < queries; ++i) write(i, nearest[i]);
  });
  if constexpr (kHaveOpenCv) {
    c.Peer("opencv", [=] {
       opencv::FindNearestTwo(query, train, out);
     }).OnlyIf([=] { return trains < 1 << 18; }, "fewer than 262,144 train descriptors");
  }
});

}  // namespace
}  // namespace slotbench::suite
