// The thesis's chapters 3 and 4: where BRISK's time goes, and what each optimisation gains.

#include <fmt/core.h>
#include <slotbench/resample.h>

#include <deque>

#include "harness/cli/image_file.h"
#include "harness/cli/text_table.h"
#include "harness/studies/bench.h"
#include "harness/studies/folders.h"
#include "harness/studies/pictures.h"

namespace slotbench::studies {
namespace {

constexpr int kOctaves = 4;

// The switches of the kernels, all off; and those that make the thesis's BRISK. The library has its
// defaults, which keep the interpolation.
const Settings kPlainDetection{{"vector_resample", 0}, {"interpolate", 1}};
const Settings kPlainDescription{{"vector_tests", 0}, {"skip_unused", 0}, {"upright", 0}};
const Settings kVectorResampling{{"vector_resample", 1}};
const Settings kNoInterpolation{{"interpolate", 0}};
const Settings kVectorTests{{"vector_tests", 1}};
const Settings kSkipUnused{{"skip_unused", 1}};
const Settings kUpright{{"upright", 1}};

// Later settings win.
Settings Join(std::initializer_list<Settings> parts) {
  Settings joined;
  for (const Settings& part : parts) {
    for (const auto& [name, value] : part) joined[name] = value;
  }
  return joined;
}

// Collects experiments, so that they run together, and then gives their rows by number.
class Batch {
 public:
  size_t Add(Experiment experiment) {
    experiments_.push_back(std::move(experiment));
    return experiments_.size() - 1;
  }
  void Run(Bench& bench) { costs_ = bench.Run(experiments_); }
  const cli::Record& Row(size_t experiment, const char* variant) const {
    return costs_[experiment].at(variant);
  }
  double Cycles(size_t experiment, const char* variant) const {
    return CyclesPerFrame(Row(experiment, variant));
  }

 private:
  std::vector<Experiment> experiments_;
  std::vector<Costs> costs_;
};

// One size of the image, and the experiments that resample its layers.
struct Frame {
  std::string name;
  std::deque<cli::Frames> layers;
  std::vector<size_t> resampling;

  Frame(const cli::GreyImage& image, cli::Size size, Batch& batch)
      : name(fmt::format("{}x{}", size.width, size.height)) {
    layers.push_back({{Resized(image, size)}, ""});
    for (int layer = 1; layer < 2 * kOctaves; ++layer) {
      const cli::Frames& from = layers[std::max(layer - 2, 0)];
      resampling.push_back(batch.Add(
          {layer == 1 ? "twothirdsample" : "halfsample", {"reference", "tuned"}, {}, &from}));
      const auto shrink = layer == 1 ? TwoThirdSize : HalfSize;
      const cli::GreyImage& pixels = from.images[0];
      layers.push_back({{Resized(pixels, {shrink(pixels.width), shrink(pixels.height)})}, ""});
    }
  }

  double PyramidCycles(const Batch& batch, const char* variant) const {
    double cycles = 0;
    for (const size_t experiment : resampling) cycles += batch.Cycles(experiment, variant);
    return cycles;
  }
};

// The experiments at one size and threshold, by number.
struct FramePoint {
  const Frame* frame;
  int threshold;
  size_t plain;
  size_t resampled;
  size_t nearest;
  size_t both;
  size_t plain_description;
  size_t description;
};

FramePoint PlanFrame(const Frame& frame, int threshold, Batch& batch) {
  const Settings search{{"threshold", threshold}, {"octaves", kOctaves}};
  const auto add = [&](const char* kernel, std::initializer_list<Settings> switches) {
    return batch.Add(
        {kernel, {"paper", "tuned"}, Join({search, Join(switches)}), &frame.layers[0]});
  };
  return {&frame,
          threshold,
          add("brisk_detect", {kPlainDetection}),
          add("brisk_detect", {kPlainDetection, kVectorResampling}),
          add("brisk_detect", {kPlainDetection, kNoInterpolation}),
          add("brisk_detect", {kVectorResampling, kNoInterpolation}),
          add("brisk_describe", {kPlainDescription}),
          add("brisk_describe", {kVectorTests, kSkipUnused})};
}

// The experiments at one length of descriptor, by number.
struct LengthPoint {
  int bits;
  size_t plain;
  size_t skipping;
  size_t vector_tests;
  size_t upright;
  size_t all;
};

LengthPoint PlanLength(const Frame& frame, int threshold, int bits, Batch& batch) {
  const Settings job{{"threshold", threshold}, {"octaves", kOctaves}, {"bits", bits}};
  const auto add = [&](std::initializer_list<Settings> switches) {
    return batch.Add({"brisk_describe",
                      {"paper", "tuned"},
                      Join({job, kPlainDescription, Join(switches)}),
                      &frame.layers[0]});
  };
  return {bits,
          add({}),
          add({kSkipUnused}),
          add({kVectorTests}),
          add({kUpright}),
          add({kSkipUnused, kVectorTests, kUpright})};
}

void AddStages(const std::vector<FramePoint>& points, const Batch& batch, Findings& findings) {
  Table table{"stages",
              "The share of each stage. The thesis: description is the largest in most cases, and "
              "finding keypoints just under 20% with set-up counted",
              {"size", "threshold", "BRISK", "keypoints", "ms", "speed-up", "pyramid %",
               "keypoints %", "description %"},
              {{"threshold", {"ms"}, "milliseconds per frame", {"BRISK", "size"}, false, true}}};
  for (const FramePoint& at : points) {
    double unoptimised = 0;
    const auto add = [&](const char* name, const char* variant, const char* resampler,
                         size_t detection, size_t description) {
      const double pyramid = at.frame->PyramidCycles(batch, resampler);
      const double detecting = batch.Cycles(detection, variant);
      const double total = detecting + batch.Cycles(description, variant);
      const cli::Record& described = batch.Row(description, variant);
      if (unoptimised == 0) unoptimised = total;
      table.rows.push_back({at.frame->name, at.threshold, name,
                            static_cast<int>(described.case_info.units),
                            1e3 * (Seconds(batch.Row(detection, variant)) + Seconds(described)),
                            unoptimised / total, 100 * pyramid / total,
                            100 * (detecting - pyramid) / total, 100 * (1 - detecting / total)});
      return unoptimised / total;
    };
    add("unoptimised", "paper", "reference", at.plain, at.plain_description);
    const double thesis = add("thesis's", "paper", "tuned", at.both, at.description);
    const double tuned = add("tuned", "tuned", "tuned", at.resampled, at.description);
    if (&at != points.data()) continue;
    findings.conclusions.push_back(fmt::format(
        "At {} and threshold {}, the thesis's BRISK is {} times as fast as the unoptimised, and "
        "tuned {} times.",
        at.frame->name, at.threshold, cli::Figure(thesis), cli::Figure(tuned)));
  }
  findings.tables.push_back(std::move(table));
}

constexpr std::array<std::pair<const char*, const char*>, 2> kBases{
    {{"paper", "plain"}, {"tuned", "tuned"}}};

Table DetectionGains(const std::vector<FramePoint>& points, const Batch& batch) {
  Table table{"detection",
              "How many times faster each optimisation makes detection, in plain C++ and in the "
              "tuned code",
              {"size", "threshold", "code", "vector resampling", "no interpolation", "both"},
              {{"threshold", {"both"}, "speed-up by both", {"code", "size"}}}};
  for (const auto& [variant, code] : kBases) {
    for (const FramePoint& at : points) {
      const auto gain = [&, name = variant](size_t experiment) {
        return batch.Cycles(at.plain, name) / batch.Cycles(experiment, name);
      };
      table.rows.push_back({at.frame->name, at.threshold, code, gain(at.resampled),
                            gain(at.nearest), gain(at.both)});
    }
  }
  table.rows.push_back(
      {"", {}, "the thesis", "1.1 to 1.55", "1.02 to 1.16", "1.25 to 1.45 at VGA"});
  return table;
}

Table DescriptionGains(const std::vector<LengthPoint>& points, const Frame& frame, int threshold,
                       const Batch& batch) {
  Table table{"description",
              fmt::format("How many times faster each optimisation makes description, at {} and "
                          "threshold {}",
                          frame.name, threshold),
              {"bits", "code", "microseconds a keypoint", "fewer pairs", "unused points",
               "vector tests", "upright", "all four"},
              {{"bits", {"all four"}, "speed-up by all four", {"code"}, true}}};
  for (const auto& [variant, code] : kBases) {
    for (const LengthPoint& at : points) {
      const auto cycles = [&, name = variant](size_t experiment) {
        return batch.Cycles(experiment, name);
      };
      const cli::Record& row = batch.Row(at.plain, variant);
      const double plain = cycles(at.plain);
      const double longest = cycles(points.back().plain);
      table.rows.push_back({at.bits, code, 1e6 * Seconds(row) / row.case_info.Units(),
                            longest / plain, plain / cycles(at.skipping),
                            plain / cycles(at.vector_tests), plain / cycles(at.upright),
                            longest / cycles(at.all)});
    }
  }
  table.rows.push_back(
      {{}, "the thesis", "850", "1.06 at 100", "over 1 below 150", "about 1", {}, "up to 3.5"});
  return table;
}

}  // namespace

Findings StudyBrisk(Session& session) {
  const Options& options = session.options;
  const std::filesystem::path file =
      options.data.empty() ? "" : ImagesIn(PartOf(options.data, "affine"))[0];
  const cli::GreyImage image =
      file.empty() ? GeneratePoster(1, 0, {1024, 768}).image : cli::ReadImage(file);
  const std::vector<int> thresholds = options.Points<int>({60, 90, 120}, {60});

  Batch batch;
  std::deque<Frame> frames;
  std::vector<FramePoint> points;
  for (const cli::Size size :
       options.Points<cli::Size>({{640, 480}, {800, 600}, {1024, 768}}, {{128, 96}})) {
    const Frame& frame = frames.emplace_back(image, size, batch);
    for (const int threshold : thresholds) points.push_back(PlanFrame(frame, threshold, batch));
  }
  std::vector<LengthPoint> lengths;
  for (const int bits : options.Points<int>({16, 64, 128, 256, kMaxPairs}, {64})) {
    lengths.push_back(PlanLength(frames[0], thresholds[0], bits, batch));
  }
  Bench bench(options, "armv7");
  batch.Run(bench);

  Findings findings;
  findings.context = {fmt::format("{}, resized; {} octaves",
                                  file.empty() ? "a generated poster" : file.string(), kOctaves),
                      bench.Describe()};
  AddStages(points, batch, findings);
  findings.tables.push_back(DetectionGains(points, batch));
  findings.tables.push_back(DescriptionGains(lengths, frames[0], thresholds[0], batch));
  for (Table& table : findings.tables) table.modelled = bench.modelled();
  return findings;
}

}  // namespace slotbench::studies
