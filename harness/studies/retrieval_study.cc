// Mean average precision of our BRISK and of OpenCV's, in one pipeline.

#include <fmt/core.h>

#include <opencv2/features2d.hpp>

#include "harness/studies/pictures.h"
#include "harness/studies/retrieval.h"

namespace slotbench::studies {
namespace {

Features DescribeWithOpenCv(cv::BRISK& brisk, const BriskOptions& options,
                            const cli::GreyImage& image) {
  Features features;
  features.descriptor_bytes = brisk.descriptorSize();
  // It throws if a layer of its pyramid would be empty.
  if (std::min(image.width, image.height) >> options.octaves < 2) return features;
  std::vector<cv::KeyPoint> keypoints;
  cv::Mat descriptors;
  brisk.detectAndCompute(AsMat(image), cv::noArray(), keypoints, descriptors);
  if (options.max_keypoints > 0 && std::ssize(keypoints) > options.max_keypoints) {
    std::ranges::sort(keypoints, std::greater(), &cv::KeyPoint::response);
    keypoints.resize(options.max_keypoints);
    brisk.compute(AsMat(image), keypoints, descriptors);
  }
  for (const cv::KeyPoint& keypoint : keypoints) {
    features.keypoints.push_back({.x = keypoint.pt.x, .y = keypoint.pt.y});
  }
  features.descriptors.assign(descriptors.datastart, descriptors.dataend);
  return features;
}

}  // namespace

Findings StudyRetrieval(Session& session) {
  const Options& options = session.options;
  const BriskOptions brisk = tools::ReadBriskOptions(options.brisk, 0);
  const RetrievalSet set = OpenRetrievalSet(options);
  Table summary{"map",
                "Mean average precision",
                {"features", "bits", "keypoints an image", "MAP"},
                {{"features", {"MAP"}, "MAP"}}};
  Table queries{"queries", "The queries with the least average precision", {"query"}, {}, false, 5};
  for (const Picture& query : set.queries) queries.rows.push_back({query.name});

  const auto score = [&](const char* name, int bits, const auto& describe) {
    const std::string what = fmt::format("describing with {}", name);
    const std::vector<Features> database = DescribeAll(what, set.database, describe);
    const std::vector<double> precisions =
        Retrieve(set, database, DescribeAll(what, set.queries, describe),
                 {std::numeric_limits<int>::max()}, options.ratio)[0];
    std::vector<double> keypoints;
    keypoints.reserve(database.size());
    for (const Features& image : database) keypoints.push_back(image.descriptor_rows().height);
    summary.rows.push_back({name, bits, Mean(keypoints), Mean(precisions)});
    queries.columns.emplace_back(name);
    for (size_t i = 0; i < precisions.size(); ++i) queries.rows[i].emplace_back(precisions[i]);
    return Mean(precisions);
  };
  const double ours = score("slotbench", brisk.bits, [&](const cli::GreyImage& image, size_t) {
    return Describe(brisk, image);
  });
  const auto peer = cv::BRISK::create(brisk.threshold, brisk.octaves, brisk.pattern_scale);
  score(
      "cv::BRISK " CV_VERSION, 8 * peer->descriptorSize(),
      [&](const cli::GreyImage& image, size_t) { return DescribeWithOpenCv(*peer, brisk, image); });
  std::ranges::sort(queries.rows, {}, [](const auto& row) { return std::get<double>(row[1]); });

  Findings findings;
  findings.context = {set.description, DescribeSettings(brisk, options.ratio)};
  findings.tables = {summary, queries};
  findings.conclusions = {fmt::format("MAP {:.3f}", ours)};
  return findings;
}

}  // namespace slotbench::studies
