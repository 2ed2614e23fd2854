#include "harness/studies/retrieval.h"

#include <fmt/core.h>
#include <slotbench/match.h>

#include <algorithm>
#include <numeric>
#include <opencv2/calib3d.hpp>
#include <span>

#include "harness/cli/errors.h"
#include "harness/cli/job_pool.h"

namespace slotbench::studies {
namespace {

// Some homography fits any four matches.
constexpr int kFreeInliers = 4;

// Those of the first `count` query keypoints, and only the nearest for each train keypoint: a
// homography that sent many points to one would otherwise fit well.
std::vector<Match> OneToOne(const std::vector<Match>& all, int count) {
  std::vector<Match> matches(all.begin(), std::ranges::lower_bound(all, count, {}, &Match::query));
  std::ranges::sort(matches, {}, [](Match m) { return std::tuple(m.train, m.distance, m.query); });
  matches.erase(std::ranges::unique(matches, {}, &Match::train).begin(), matches.end());
  return matches;
}

int CountInliers(const std::vector<Match>& matches, const Features& query, const Features& train) {
  if (matches.size() <= kFreeInliers) return static_cast<int>(matches.size());
  std::vector<cv::Point2f> from;
  std::vector<cv::Point2f> to;
  for (const Match& match : matches) {
    from.emplace_back(query.keypoints[match.query].x, query.keypoints[match.query].y);
    to.emplace_back(train.keypoints[match.train].x, train.keypoints[match.train].y);
  }
  constexpr double kPixels = 5;
  cv::Mat inliers;
  const bool found = !cv::findHomography(from, to, cv::USAC_FAST, kPixels, inliers).empty();
  return std::max(kFreeInliers, found ? cv::countNonZero(inliers) : 0);
}

// `matches` has those with each image of the database.
double ScoreQuery(const Answers& answers, const std::vector<std::vector<Match>>& matches, int count,
                  const Features& query, const std::vector<Features>& database) {
  std::vector<int> relevant;
  int weakest_earned = std::numeric_limits<int>::max();
  for (const size_t image : answers.relevant) {
    relevant.push_back(CountInliers(OneToOne(matches[image], count), query, database[image]));
    if (relevant.back() > kFreeInliers) weakest_earned = std::min(weakest_earned, relevant.back());
  }
  std::vector<int> others;
  for (size_t image = 0; image < database.size(); ++image) {
    if (std::ranges::binary_search(answers.relevant, image) ||
        std::ranges::binary_search(answers.ignored, image)) {
      continue;
    }
    // With too few matches to reach another relevant image, RANSAC could not change the precision.
    const std::vector<Match> own = OneToOne(matches[image], count);
    const int most = static_cast<int>(own.size());
    others.push_back(most < weakest_earned ? std::min(most, kFreeInliers)
                                           : CountInliers(own, query, database[image]));
  }
  return AveragePrecision(std::move(relevant), std::move(others));
}

}  // namespace

Features Describe(const BriskOptions& options, const cli::GreyImage& image) {
  Brisk brisk(options);
  Features features;
  tools::RequireOk(brisk.Detect(image.view(), features.keypoints));
  std::ranges::sort(features.keypoints, {}, [](const Keypoint& keypoint) {
    return std::tuple(-keypoint.response, keypoint.layer, keypoint.y, keypoint.x);
  });
  tools::RequireOk(brisk.Describe(image.view(), features));
  for (Keypoint& keypoint : features.keypoints) {
    keypoint.x = std::round(4 * keypoint.x) / 4;
    keypoint.y = std::round(4 * keypoint.y) / 4;
  }
  return features;
}

std::vector<Features> DescribeAll(
    const std::string& what, const std::vector<Picture>& pictures,
    const std::function<Features(const cli::GreyImage&, size_t)>& describe) {
  std::vector<Features> features(pictures.size());
  cli::ForEachIndex(what, pictures.size(),
                    [&](size_t i) { features[i] = describe(pictures[i].load(), i); });
  return features;
}

std::vector<Features> DescribeAll(const std::vector<Picture>& pictures,
                                  const BriskOptions& options) {
  return DescribeAll(fmt::format("describing with {} bits", options.bits), pictures,
                     [&](const cli::GreyImage& image, size_t) { return Describe(options, image); });
}

double AveragePrecision(std::vector<int> relevant, std::vector<int> others) {
  std::ranges::sort(relevant, std::greater());
  std::ranges::sort(others, std::greater());
  double sum = 0;
  double found = 0;
  for (const int score : relevant) {
    const auto ahead = std::ranges::upper_bound(others, score, std::greater()) - others.begin();
    ++found;
    sum += found / (found + static_cast<double>(ahead));
  }
  return sum / found;
}

std::vector<std::vector<double>> Retrieve(const RetrievalSet& set,
                                          const std::vector<Features>& database,
                                          const std::vector<Features>& queries,
                                          const std::vector<int>& counts, float ratio) {
  std::vector precisions(counts.size(), std::vector<double>(queries.size()));
  const std::string what = fmt::format("queries of {} bits", 8 * queries[0].descriptor_bytes);
  cli::ForEachIndex(what, queries.size(), [&](size_t query) {
    HammingMatcher matcher({.ratio = ratio});
    std::vector<std::vector<Match>> matches(database.size());
    for (size_t image = 0; image < database.size(); ++image) {
      tools::RequireOk(matcher.FindMatches(queries[query].descriptor_rows(),
                                           database[image].descriptor_rows(), matches[image]));
    }
    for (size_t i = 0; i < counts.size(); ++i) {
      precisions[i][query] =
          ScoreQuery(set.answers[query], matches, counts[i], queries[query], database);
    }
  });
  return precisions;
}

double Mean(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

std::string DescribeSettings(const BriskOptions& options) {
  return fmt::format(
      "threshold {}, {} octaves, {} keypoints{}{}", options.threshold, options.octaves,
      options.max_keypoints > 0 ? fmt::format("the strongest {}", options.max_keypoints) : "all",
      options.upright ? ", upright" : "", options.pairs.empty() ? "" : ", your pairs");
}

std::string DescribeSettings(const BriskOptions& options, float ratio) {
  return fmt::format("{}; ratio {}", DescribeSettings(options), ratio);
}

}  // namespace slotbench::studies
