#include "harness/studies/rate_grid.h"

#include <fmt/core.h>
#include <slotbench/coding.h>

#include <cmath>

#include "harness/cli/errors.h"

namespace slotbench::studies {
namespace {

constexpr int kUsualKeypoints = 1000;

// The server knows the database, so that is what the code is made for.
DescriptorCoder TrainCoder(const std::vector<Features>& database, int bits) {
  constexpr int kEnough = 200'000;
  const int bytes = DescriptorBytes(bits);
  const size_t each = static_cast<size_t>(bytes) * (kEnough / database.size() + 1);
  std::vector<uint8_t> rows;
  for (const Features& image : database) {
    rows.insert(rows.end(), image.descriptors.data(),
                image.descriptors.data() + std::min(each, image.descriptors.size()));
  }
  if (rows.empty()) throw cli::UsageError("no image has a keypoint; try a lower --threshold");
  CodingModel model;
  tools::RequireOk(TrainCodingModel(
      {rows.data(), bytes, static_cast<int>(rows.size() / bytes), bytes}, bits, model));
  return DescriptorCoder(model);
}

// Adds the points of one length, and leaves the database described with it.
void MeasureLength(int bits, const std::vector<int>& counts, float ratio, RateGrid& grid) {
  BriskOptions brisk = grid.brisk;
  brisk.bits = bits;
  grid.database = DescribeAll(grid.set.database, brisk);
  std::vector<double> position_bits(grid.set.queries.size());
  const std::vector<Features> queries = DescribeAll(
      "describing the queries", grid.set.queries, [&](const cli::GreyImage& image, size_t i) {
        position_bits[i] = std::log2(4 * image.width) + std::log2(4 * image.height);
        return Describe(brisk, image);
      });
  const auto precisions = Retrieve(grid.set, grid.database, queries, counts, ratio);

  DescriptorCoder coder = TrainCoder(grid.database, bits);
  std::vector<uint8_t> stream;
  for (size_t i = 0; i < counts.size(); ++i) {
    std::vector<double> sent;
    std::vector<double> rates;
    for (size_t query = 0; query < queries.size(); ++query) {
      DescriptorRows rows = queries[query].descriptor_rows();
      rows.height = std::min(rows.height, counts[i]);
      tools::RequireOk(coder.Encode(rows, stream));
      sent.push_back(rows.height);
      rates.push_back(rows.height * position_bits[query] + 8 * static_cast<double>(stream.size()));
    }
    grid.points.push_back({counts[i], bits, Mean(sent), Mean(rates), Mean(precisions[i])});
  }
}

RateGrid MeasureRates(const Options& options) {
  RateGrid grid;
  grid.brisk = tools::ReadBriskOptions(options.brisk, options.quick ? 100 : kUsualKeypoints);
  const std::vector<int> counts = UpTo(
      grid.brisk.max_keypoints, options.Points<int>({10, 20, 50, 100, 200, 500, 1000, 2000}, {10}));
  const std::vector<int> lengths =
      UpTo(grid.brisk.bits, options.Points<int>({16, 32, 64, 128, 256}, {64}));
  if (counts.size() < 2 || lengths.size() < 2) {
    throw cli::UsageError(
        "--keep and --bits are the ends of this study's ranges, and leave no range");
  }
  grid.set = OpenRetrievalSet(options);
  for (const int bits : lengths) MeasureLength(bits, counts, options.ratio, grid);
  std::ranges::sort(grid.points, {},
                    [](const RatePoint& at) { return std::pair(at.keypoints, at.bits); });
  return grid;
}

}  // namespace

std::vector<RatePoint> RateGrid::Envelope() const {
  std::vector<RatePoint> by_rate = points;
  std::ranges::sort(by_rate, {}, &RatePoint::rate);
  std::vector<RatePoint> envelope;
  for (const RatePoint& point : by_rate) {
    if (envelope.empty() || point.map > envelope.back().map) envelope.push_back(point);
  }
  return envelope;
}

std::vector<std::string> RateGrid::Context(const Options& options) const {
  return {set.description, DescribeSettings(brisk, options.ratio)};
}

const RateGrid& RatesOf(Session& session) {
  if (!session.rates) session.rates = std::make_shared<RateGrid>(MeasureRates(session.options));
  return *session.rates;
}

}  // namespace slotbench::studies
