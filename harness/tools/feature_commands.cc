#include "harness/tools/feature_commands.h"

#include <fmt/core.h>
#include <slotbench/threads.h>
#include <strings.h>

#include <algorithm>
#include <future>
#include <optional>

#include "harness/cli/errors.h"
#include "harness/cli/files.h"
#include "harness/cli/image_file.h"
#include "harness/tools/feature_file.h"
#include "harness/tools/feature_picture.h"
#include "harness/tools/homography.h"

namespace slotbench::tools {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxTableBytes = size_t{1} << 20;
constexpr size_t kMaxFeatureFileBytes = size_t{1} << 30;

// Without --keep, these bound the file and the matching time of a large, noisy image.
constexpr int kKeptInFiles = 1'000'000;
constexpr int kKeptForMatching = 100'000;

FeatureFile Extract(Brisk& brisk, const cli::GreyImage& image, const cli::GreyImage& mask) {
  FeatureFile content{image.width, image.height, brisk.options(), {}};
  content.options.pairs = brisk.pairs();
  RequireOk(brisk.DetectAndDescribe(image.view(), content.features, mask.view()));
  return content;
}

void NoteDefaultKeep(const BriskArguments& arguments, const fs::path& image,
                     const FeatureFile& content) {
  const int most = content.options.max_keypoints;
  if (arguments.keep || std::ssize(content.features.keypoints) < most) return;
  fmt::print(stderr, "kept the strongest {} keypoints of {}; --keep 0 keeps all\n", most,
             image.string());
}

// One side of a match: an image and its features, or those of a feature file alone.
struct MatchSide {
  FeatureFile content;
  std::optional<cli::GreyImage> image;

  const Features& features() const { return content.features; }
  cli::GreyImage TakeBackground() {
    return image ? std::move(*image) : cli::GreyImage::Blank(content.width, content.height);
  }
};

bool IsFeatureFile(const fs::path& file) {
  return strcasecmp(file.extension().c_str(), ".json") == 0;
}

// An image's side has no features yet.
std::array<MatchSide, 2> ReadMatchSides(const fs::path& a, const fs::path& b) {
  if (!IsFeatureFile(a) && !IsFeatureFile(b)) {
    cli::ImagePair images = cli::ReadBoth(a, b);
    return {{{{}, std::move(images.left)}, {{}, std::move(images.right)}}};
  }
  const auto read = [](const fs::path& file) -> MatchSide {
    if (!IsFeatureFile(file)) return {{}, cli::ReadImage(file)};
    return {DecodeFeatures(cli::ReadFile(file, kMaxFeatureFileBytes), file), {}};
  };
  auto second = std::async(read, b);
  return {read(a), second.get()};
}

// What makes two sets of descriptors incomparable, if anything.
const char* Mismatch(const BriskOptions& a, const BriskOptions& b) {
  if (a.pairs.size() != b.pairs.size()) return "--bits";
  if (a.pairs != b.pairs) return "--pairs";
  if (a.pattern_scale != b.pattern_scale) return "--pattern-scale";
  return a.upright != b.upright ? "--upright" : nullptr;
}

std::string MatchTable(const std::vector<Match>& matches, const std::vector<JudgedMatch>& judged) {
  constexpr std::array kVerdicts{"", "1", "0"};
  std::string text = "a,b,distance,a_x,a_y,b_x,b_y,correct\n";
  for (size_t i = 0; i < matches.size(); ++i) {
    const auto& [from, to, verdict] = judged[i];
    text += fmt::format("{},{},{},{},{},{},{},{}\n", matches[i].query, matches[i].train,
                        matches[i].distance, from.x, from.y, to.x, to.y,
                        kVerdicts[static_cast<size_t>(verdict)]);
  }
  return text;
}

// Standard output holds nothing else if a file goes there.
std::FILE* ReportStream(const fs::path& a, const fs::path& b) {
  return cli::IsStandardOutput(a) || cli::IsStandardOutput(b) ? stderr : stdout;
}

void WriteAndSay(const fs::path& file, std::string_view content) {
  cli::WriteFile(file, content);
  fmt::print(stderr, "wrote {}\n", file.string());
}

}  // namespace

void RequireOk(Status status) {
  if (!status.ok()) throw cli::UsageError(status.message());
}

BriskOptions ReadBriskOptions(const BriskArguments& arguments, int default_keep) {
  BriskOptions options = arguments.options;
  options.max_keypoints = arguments.keep.value_or(default_keep);
  if (!arguments.pair_file.empty()) {
    const std::string name = arguments.pair_file.string();
    int line = 0;
    const Status status =
        ParsePairs(cli::ReadFile(arguments.pair_file, kMaxTableBytes), options.pairs, line);
    if (!status.ok()) {
      throw cli::UsageError(fmt::format("{}{}: {}", name, line > 0 ? fmt::format(":{}", line) : "",
                                        status.message()));
    }
    if (arguments.bits_given && options.bits > std::ssize(options.pairs)) {
      throw cli::UsageError(fmt::format("--bits is {}, but {} has only {} pairs", options.bits,
                                        name, options.pairs.size()));
    }
    options.bits = std::min(options.bits, static_cast<int>(options.pairs.size()));
  }
  RequireOk(Brisk(options).status());
  return options;
}

void RunFeatures(const FeaturesArguments& arguments) {
  const fs::path output = arguments.output.empty()
                              ? fs::path(arguments.image.stem() += ".features.json")
                              : arguments.output;
  cli::RequireOutputs({output, arguments.picture},
                      {arguments.image, arguments.mask, arguments.brisk.pair_file});
  Brisk brisk(ReadBriskOptions(arguments.brisk, kKeptInFiles), ThreadPool(arguments.brisk.threads));
  const cli::GreyImage image = cli::ReadImage(arguments.image);
  cli::GreyImage mask;
  if (!arguments.mask.empty()) {
    mask = cli::ReadImage(arguments.mask);
    if (mask.width != image.width || mask.height != image.height) {
      throw cli::UsageError(fmt::format("{} is {}x{} but {} is {}x{}; a mask must match its image",
                                        arguments.mask.string(), mask.width, mask.height,
                                        arguments.image.string(), image.width, image.height));
    }
  }
  const FeatureFile content = Extract(brisk, image, mask);
  NoteDefaultKeep(arguments.brisk, arguments.image, content);
  std::FILE* report = ReportStream(output, arguments.picture);
  WriteAndSay(output, EncodeFeatures(content));
  if (!arguments.picture.empty()) {
    WriteAndSay(arguments.picture, EncodePng(DrawKeypoints(image, content.features.keypoints)));
  }
  fmt::print(report, "{} keypoints of {} bits\n", content.features.keypoints.size(),
             brisk.pairs().size());
}

void RunMatch(const MatchArguments& arguments) {
  fs::path picture = arguments.picture;
  if (picture.empty() && !IsFeatureFile(arguments.a) && !IsFeatureFile(arguments.b)) {
    picture =
        fmt::format("{}-{}.matches.png", arguments.a.stem().string(), arguments.b.stem().string());
  }
  cli::RequireOutputs({picture, arguments.csv},
                      {arguments.a, arguments.b, arguments.homography, arguments.brisk.pair_file});
  std::optional<Homography> truth;
  if (!arguments.homography.empty()) {
    truth =
        ParseHomography(cli::ReadFile(arguments.homography, kMaxTableBytes), arguments.homography);
  }
  const BriskOptions options = ReadBriskOptions(arguments.brisk, kKeptForMatching);
  auto [a, b] = ReadMatchSides(arguments.a, arguments.b);
  const Parallel parallel = ThreadPool(arguments.brisk.threads);
  Brisk brisk(options, parallel);
  for (const auto& [side, file] : {std::tie(a, arguments.a), std::tie(b, arguments.b)}) {
    if (!side.image) continue;
    side.content = Extract(brisk, *side.image, {});
    NoteDefaultKeep(arguments.brisk, file, side.content);
  }
  if (const char* option = Mismatch(a.content.options, b.content.options)) {
    throw cli::UsageError(
        fmt::format("{} and {} are described with different {}, so they cannot be matched",
                    arguments.a.string(), arguments.b.string(), option));
  }

  std::vector<Match> matches;
  RequireOk(
      HammingMatcher(arguments.options, parallel)
          .FindMatches(a.features().descriptor_rows(), b.features().descriptor_rows(), matches));
  std::vector<JudgedMatch> judged;
  for (const Match& match : matches) {
    JudgedMatch& next = judged.emplace_back(a.features().keypoints[match.query],
                                            b.features().keypoints[match.train], Verdict::kUnknown);
    if (truth) {
      next.verdict = truth->Joins(next.from, next.to, arguments.tolerance) ? Verdict::kCorrect
                                                                           : Verdict::kWrong;
    }
  }

  std::FILE* report = ReportStream(picture, arguments.csv);
  if (!picture.empty()) {
    WriteAndSay(picture, EncodePng(DrawMatches(a.TakeBackground(), b.TakeBackground(), judged)));
  }
  if (!arguments.csv.empty()) WriteAndSay(arguments.csv, MatchTable(matches, judged));
  fmt::print(report, "{} and {} keypoints, {} matches\n", a.features().keypoints.size(),
             b.features().keypoints.size(), matches.size());
  if (!truth) return;
  const auto correct = std::ranges::count(judged, Verdict::kCorrect, &JudgedMatch::verdict);
  fmt::print(report, "{} correct within {} pixels ({:.1f}%)\n", correct, arguments.tolerance,
             100 * static_cast<double>(correct) /
                 static_cast<double>(std::max<size_t>(matches.size(), 1)));
}

}  // namespace slotbench::tools
