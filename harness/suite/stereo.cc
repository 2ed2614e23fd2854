#include <slotbench/benchmark.h>
#include <slotbench/sad.h>
#include <slotbench/stereo.h>

#include <algorithm>
#include <memory>
#include <optional>

#include "harness/suite/copy.h"
#include "harness/suite/peers.h"
#include "kernels/paper.h"
#include "kernels/reference/reference.h"

namespace slotbench::suite {
namespace {

const Kernel kSad("sad", [](Case& c) {
  const Image a = c.Left();
  const Image b = c.Right();
  uint64_t* sum = c.Output<uint64_t>("sum", 1, 1).data;
  c.Reference([=] { *sum = reference::Sad(a, b); });
  c.Variant("tuned", [=] { Require(Sad(a, b, *sum)); });
  c.Variant("copy", [=] { *sum = ReadBoth(a, b); }).Unchecked();
  if constexpr (kHaveOpenCv) c.Peer("opencv", [=] { *sum = opencv::Sad(a, b); });
});

SadOptions SadParameters(Case& c) {
  constexpr SadOptions kDefault;
  return {.disparities = c.Parameter("disparities", {kDefault.disparities, 1, kMaxDisparities}),
          .block = c.Parameter("block", {kDefault.block, kMinBlock, kMaxBlock, 2})};
}

// Moves a window of `block` rows from above the frame to its bottom.
template <class Update>
void SweepColumns(Image left, Image right, int block, ImageView<uint16_t> columns, Update update) {
  for (int x = 0; x < columns.height; ++x) std::fill_n(columns.Row(x), columns.width, 0);
  const auto row = [&](int y) {
    return y < 0 ? StereoRow{} : StereoRow{left.Row(y), right.Row(y)};
  };
  for (int y = 0; y < left.height; ++y) update(row(y), row(y - block), columns);
}

const Kernel kColumnSum("column_sum", [](Case& c) {
  const SadOptions options = SadParameters(c);
  const Image left = c.Left();
  const Image right = c.Right();
  const auto columns = c.Output<uint16_t>("columns", options.disparities, left.width);
  c.Reference(
      [=] { SweepColumns(left, right, options.block, columns, reference::UpdateColumnSums); });
  c.Variant("tuned", [=] {
    SweepColumns(left, right, options.block, columns,
                 [](auto... arguments) { Require(UpdateColumnSums(arguments...)); });
  });
});

// The scalar matcher, which also knows whether a pair is within the paper's 16 bits.
class ScalarMatcher {
 public:
  ScalarMatcher(Image left, Image right, const SadOptions& options, ImageView<uint16_t> disparity)
      : left_(left), right_(right), disparity_(disparity), matcher_(options) {}

  uint32_t Run() { return *(worst_least_cost_ = matcher_.Compute(left_, right_, disparity_)); }
  uint32_t WorstLeastCost() { return worst_least_cost_ ? *worst_least_cost_ : Run(); }

 private:
  Image left_;
  Image right_;
  ImageView<uint16_t> disparity_;
  reference::RunningSumMatcher matcher_;
  std::optional<uint32_t> worst_least_cost_;
};

const Kernel kStereoSad("stereo_sad", [](Case& c) {
  const SadOptions options = SadParameters(c);
  const Image left = c.Left();
  const Image right = c.Right();
  const auto disparity = c.Output<uint16_t>("disparity", left.width, left.height);

  const double differences =
      1.0 * left.width * left.height * options.disparities * options.block * options.block;
  c.Reference([=] {
     reference::StereoSad(left, right, options, disparity);
   }).TooSlowIf(differences > 3e6);
  const auto scalar = std::make_shared<ScalarMatcher>(left, right, options, disparity);
  c.Reference("scalar", [=] { scalar->Run(); });

  const auto scratch = std::make_shared<Scratch>();
  const auto add_paper = [&](const char* name, paper::StereoStep step) {
    return c.Variant(
        name, [=] { Require(paper::StereoSad(step, left, right, options, disparity, *scratch)); });
  };
  add_paper("paper-int32", paper::StereoStep::kInt32);
  add_paper("paper-transposed", paper::StereoStep::kTransposed);
  const auto within_paper = [=] {
    return options.block <= paper::kMaxInt16Block &&
           scalar->WorstLeastCost() < paper::kInt16CostLimit;
  };
  add_paper("paper", paper::StereoStep::kInt16)
      .OnlyIf(within_paper, "a block up to 21 and least costs under 65,535");

  const auto matcher = std::make_shared<SadMatcher>(options);
  c.Variant("tuned", [=] { Require(matcher->Compute(left, right, disparity)); });

  if constexpr (kHaveOpenCv) {
    const auto accepted = [=] {
      return options.disparities % 16 == 0 && options.disparities + options.block < left.width &&
             options.block >= 5 && options.block < std::min(left.width, left.height);
    };
    const StereoOptions no_tests{.disparities = options.disparities,
                                 .block = options.block,
                                 .texture_threshold = 0,
                                 .uniqueness_ratio = 0};
    const ImageView<int16_t> sixteenths{reinterpret_cast<int16_t*>(disparity.data), left.width,
                                        left.height, disparity.stride};
    c.Peer("opencv", opencv::StereoBm(left, right, no_tests, sixteenths))
        .Unchecked()
        .OnlyIf(accepted,
                "disparities in sixteens, a block from 5, and room for a pixel to have an answer");
  }
});

}  // namespace
}  // namespace slotbench::suite
