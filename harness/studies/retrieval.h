// The thesis's recognition: the ratio test, a homography by RANSAC, and a ranking by inliers.
#pragma once

#include <slotbench/brisk.h>

#include <functional>
#include <vector>

#include "harness/studies/retrieval_set.h"

namespace slotbench::studies {

// The keypoints of an image, strongest first, so that the first M are those that a camera would
// send. Positions are rounded to a quarter of a pixel, as they are when sent.
Features Describe(const BriskOptions& options, const cli::GreyImage& image);

// Calls `describe` on all cores, with each picture and its number.
std::vector<Features> DescribeAll(
    const std::string& what, const std::vector<Picture>& pictures,
    const std::function<Features(const cli::GreyImage&, size_t)>& describe);
std::vector<Features> DescribeAll(const std::vector<Picture>& pictures,
                                  const BriskOptions& options);

// From the scores of the relevant images and of the others. In a tie, the relevant come last.
double AveragePrecision(std::vector<int> relevant, std::vector<int> others);

// Each query's average precision, [count][query], when it sends only its first `count` keypoints.
std::vector<std::vector<double>> Retrieve(const RetrievalSet& set,
                                          const std::vector<Features>& database,
                                          const std::vector<Features>& queries,
                                          const std::vector<int>& counts, float ratio);

double Mean(const std::vector<double>& values);

// Such as "threshold 30, 3 octaves, the strongest 1000 keypoints; ratio 0.8".
std::string DescribeSettings(const BriskOptions& options, float ratio);
std::string DescribeSettings(const BriskOptions& options);

}  // namespace slotbench::studies
