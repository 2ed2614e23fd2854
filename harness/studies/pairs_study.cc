// Five ways to choose BRISK's pairs, scored on other scenes than they were trained on.

#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "harness/cli/errors.h"
#include "harness/cli/files.h"
#include "harness/cli/job_pool.h"
#include "harness/studies/coding_gain.h"
#include "harness/studies/pair_choice.h"
#include "harness/studies/retrieval.h"
#include "harness/studies/sequences.h"

namespace slotbench::studies {
namespace {

constexpr double kJoinPixels = 3;
constexpr double kHybridAlpha = 0.75;  // The thesis gives none.

// BRISK makes at most 512 tests at a time, so the descriptors of several runs are joined.
Features DescribeByEveryPair(BriskOptions options, const cli::GreyImage& image) {
  const std::vector<PointPair> every = EveryPair();
  Features all;
  all.descriptor_bytes = DescriptorBytes(static_cast<int>(every.size()));
  options.bits = kMaxPairs;
  for (size_t first = 0; first < every.size(); first += kMaxPairs) {
    options.pairs.assign(every.begin() + first, every.end());
    const Features part = Describe(options, image);
    all.keypoints = part.keypoints;
    all.descriptors.resize(all.keypoints.size() * all.descriptor_bytes);
    const DescriptorRows rows = part.descriptor_rows();
    for (int y = 0; y < rows.height; ++y) {
      std::copy_n(rows.Row(y), rows.width, &all.descriptors[y * all.descriptor_bytes + first / 8]);
    }
  }
  return all;
}

// Whether the map joins their centres, and roughly their sizes and directions.
bool ShowSamePatch(const tools::Homography& map, const Keypoint& from, const Keypoint& to) {
  const auto tip = [](const Keypoint& keypoint) {
    const float radians = keypoint.angle * std::numbers::pi_v<float> / 180;
    return Keypoint{.x = keypoint.x + keypoint.size * std::cos(radians),
                    .y = keypoint.y + keypoint.size * std::sin(radians)};
  };
  return map.Joins(from, to, kJoinPixels) && map.Joins(tip(from), tip(to), 0.4 * to.size);
}

// For each pair of views, the keypoints that show the same patch. Their distance is not set.
std::vector<std::vector<Match>> TrueMatches(const ViewSet& set,
                                            const std::vector<Features>& images) {
  std::vector<std::vector<Match>> matches(set.pairs.size());
  cli::ForEachIndex("finding matching patches", set.pairs.size(), [&](size_t i) {
    const ViewPair& views = set.pairs[i];
    const std::vector<Keypoint>& others = images[views.to].keypoints;
    for (int query = 0; const Keypoint& keypoint : images[views.from].keypoints) {
      const auto same = std::ranges::find_if(
          others, [&](const Keypoint& other) { return ShowSamePatch(views.map, keypoint, other); });
      if (same != others.end()) {
        matches[i].push_back({query, static_cast<int>(same - others.begin()), 0});
      }
      ++query;
    }
  });
  if (!std::ranges::all_of(matches, &std::vector<Match>::empty)) return matches;
  throw cli::UsageError(fmt::format("the homographies of {} join no keypoints; are they right?",
                                    fmt::join(set.scenes, ", ")));
}

struct PairChoice {
  const char* name;
  std::vector<PointPair> pairs;
};

std::vector<PairChoice> ChooseFiveWays(const ViewSet& set, const BriskOptions& brisk,
                                       Findings& findings) {
  const std::vector<Features> images = DescribeAll(
      "describing with every pair", set.pictures,
      [&](const cli::GreyImage& image, size_t) { return DescribeByEveryPair(brisk, image); });
  const std::vector<PointPair> every = EveryPair();
  const coding::BitSample sample(Pooled(images).descriptor_rows(), static_cast<int>(every.size()));
  std::vector<MatchingPatches> patches;
  for (size_t i = 0; const std::vector<Match>& matches : TrueMatches(set, images)) {
    const ViewPair& views = set.pairs[i++];
    for (const Match& match : matches) {
      patches.push_back({images[views.from].descriptor_rows().Row(match.query),
                         images[views.to].descriptor_rows().Row(match.train)});
    }
  }
  findings.context.push_back(fmt::format("trained on {}: {} patches, {} matches",
                                         fmt::join(set.scenes, ", "), sample.size(),
                                         patches.size()));

  const std::vector<double> scores = MatchingScores(patches, sample.bits());
  const auto blend = [&](double alpha) {
    return [&, alpha] { return ChooseByBlend(sample, scores, alpha, brisk.bits); };
  };
  const std::array<std::pair<const char*, std::function<std::vector<int>()>>, 4> trained{
      {{"freak", [&] { return ChooseUncorrelated(sample, brisk.bits); }},
       {"matching", blend(1)},
       {"coding", blend(0)},
       {"hybrid", blend(kHybridAlpha)}}};
  std::vector<PairChoice> choices(1 + trained.size());
  choices[0] = {"shortest", ShortestPairs(brisk.bits)};
  cli::ForEachIndex("choosing pairs", trained.size(), [&](size_t i) {
    choices[1 + i].name = trained[i].first;
    for (const int pair : trained[i].second()) choices[1 + i].pairs.push_back(every[pair]);
  });
  return choices;
}

std::string PairFileOf(const PairChoice& choice) {
  std::string text = fmt::format(
      "slotbench-pairs 1\n# The \"{}\" way of `slotbench study pairs`, in order of choice.\n",
      choice.name);
  for (const auto [first, second] : choice.pairs) text += fmt::format("{} {}\n", first, second);
  return text;
}

// Of the keypoints whose patch is also in the other view, the percentage whose nearest descriptor
// there, by its first `bits`, is at the right place.
double MatchingAccuracy(const ViewSet& set, const std::vector<Features>& images,
                        const std::vector<std::vector<Match>>& truth, int bits) {
  HammingMatcher matcher;
  std::vector<NearestTwo> nearest;
  double right = 0;
  double all = 0;
  for (size_t i = 0; i < set.pairs.size(); ++i) {
    const Features& from = images[set.pairs[i].from];
    const Features& to = images[set.pairs[i].to];
    DescriptorRows query = from.descriptor_rows();
    DescriptorRows train = to.descriptor_rows();
    query.width = train.width = DescriptorBytes(bits);
    tools::RequireOk(matcher.FindNearestTwo(query, train, nearest));
    for (const Match& match : truth[i]) {
      const Keypoint& found = to.keypoints[nearest[match.query].first.index];
      right += set.pairs[i].map.Joins(from.keypoints[match.query], found, kJoinPixels) ? 1 : 0;
      ++all;
    }
  }
  return 100 * right / all;
}

void ConcludePairs(const Table& table, int bits, Findings& findings) {
  const auto accuracy = [&](const std::vector<Cell>& row) {
    return row[1] == Cell(bits) ? std::get<double>(row[2]) : -1;
  };
  const std::vector<Cell>& best = *std::ranges::max_element(table.rows, {}, accuracy);
  findings.conclusions.push_back(
      fmt::format("At {} bits \"{}\" is the most accurate, with {:.1f}%.", bits,
                  results::CellText(best[0]), accuracy(best)));
}

}  // namespace

Findings StudyPairs(Session& session) {
  const Options& options = session.options;
  BriskOptions brisk = tools::ReadBriskOptions(options.brisk, options.quick ? 300 : 2000);
  brisk.pairs.clear();
  const auto [training, scored] = OpenSequences(options);
  const std::vector<int> lengths = LengthsUpTo(options, brisk.bits);
  Findings findings;
  findings.context = {DescribeSettings(brisk)};
  const std::vector<PairChoice> choices = ChooseFiveWays(training, brisk, findings);
  // The keypoints do not depend on the pairs.
  const std::vector<std::vector<Match>> truth =
      TrueMatches(scored, DescribeAll(scored.pictures, brisk));
  size_t matches = 0;
  for (const std::vector<Match>& of_views : truth) matches += of_views.size();
  findings.context.push_back(
      fmt::format("scored on {}: {} matches", fmt::join(scored.scenes, ", "), matches));

  Table table{"scores",
              "How often a patch's nearest descriptor in another view is right, and its coded size",
              {"way", "bits", "accuracy %", "coded bits"},
              {{"bits", {"accuracy %"}, "accuracy %", {"way"}, true},
               {"coded bits", {"accuracy %"}, "accuracy %", {"way"}, true}}};
  for (const PairChoice& choice : choices) {
    cli::WriteFile(options.output / fmt::format("{}.pairs", choice.name), PairFileOf(choice));
    brisk.pairs = choice.pairs;
    const Features known = Pooled(DescribeAll(training.pictures, brisk));
    const std::vector<Features> images = DescribeAll(scored.pictures, brisk);
    const size_t first = table.rows.size();
    table.rows.resize(first + lengths.size());
    cli::ForEachIndex(fmt::format("scoring \"{}\"", choice.name), lengths.size(), [&](size_t i) {
      table.rows[first + i] = {choice.name, lengths[i],
                               MatchingAccuracy(scored, images, truth, lengths[i]),
                               StreamBits(TrainOn(known, lengths[i]), images)};
    });
  }
  for (const int bits : lengths) {
    if (bits == 64 || bits == brisk.bits) ConcludePairs(table, bits, findings);
  }
  findings.tables = {table};
  findings.conclusions.push_back(
      fmt::format("The pair files, for --pairs, are {}.", (options.output / "WAY.pairs").string()));
  return findings;
}

}  // namespace slotbench::studies
