#include <slotbench/brisk.h>

#include <algorithm>
#include <optional>

#include "kernels/brisk/stages.h"
#include "kernels/validate.h"

namespace slotbench {
namespace {

using Image = ImageView<const uint8_t>;

template <typename T>
bool Within(T value, T least, T most) {
  return value >= least && value <= most;
}

Status ValidateOptions(const BriskOptions& options) {
  if (!Within(options.threshold, 1, 255)) return Status::Error("the threshold must be 1 to 255");
  if (!Within(options.octaves, 0, kMaxOctaves)) {
    return Status::Error("there must be 0 to 8 octaves");
  }
  if (options.max_keypoints < 0) return Status::Error("max_keypoints must not be negative");
  if (!Within(options.pattern_scale, kMinPatternScale, kMaxPatternScale)) {
    return Status::Error("the pattern scale must be 0.25 to 4");
  }
  if (!Within(options.bits, kMinPairs, kMaxPairs)) {
    return Status::Error("there must be 8 to 512 bits");
  }
  if (!options.pairs.empty() && options.pairs.size() < kMinPairs) {
    return Status::Error("there must be at least 8 pairs");
  }
  for (const PointPair pair : options.pairs) {
    if (std::max(pair.first, pair.second) >= kPatternPoints) {
      return Status::Error("a pair names a point beyond 59");
    }
  }
  return {};
}

Status ValidateImage(Image image, Image mask) {
  if (const Status status = ValidateViews(image, mask); !status.ok()) return status;
  if (std::max(image.width, image.height) > kMaxBriskSide) {
    return Status::Error("no side of the image may be over 32,767");
  }
  if (!mask.empty() && !HasSize(mask, image.width, image.height)) {
    return Status::Error("the mask must have the size of the image");
  }
  return {};
}

// Keeps their order, and of equally strong ones the first. A response is a whole number under 256.
void KeepStrongest(size_t most, std::vector<Keypoint>& keypoints) {
  if (keypoints.size() <= most) return;
  std::array<size_t, 256> quota{};  // The strongest first.
  const auto quota_of = [&](const Keypoint& keypoint) -> size_t& {
    return quota[255 - static_cast<int>(keypoint.response)];
  };
  for (const Keypoint& keypoint : keypoints) ++quota_of(keypoint);
  for (size_t& count : quota) {
    count = std::min(count, most);
    most -= count;
  }
  size_t kept = 0;
  for (const Keypoint& keypoint : keypoints) {
    if (quota_of(keypoint) == 0) continue;
    --quota_of(keypoint);
    keypoints[kept++] = keypoint;
  }
  keypoints.resize(kept);
}

}  // namespace

struct Brisk::State {
  State(BriskOptions chosen_options, Parallel chosen_parallel, BriskSteps chosen_steps)
      : options(std::move(chosen_options)),
        parallel(std::move(chosen_parallel)),
        steps(chosen_steps),
        status(ValidateOptions(options)) {
    if (!status.ok()) return;
    pairs = brisk::ChoosePairs(options);
    plan.emplace(options, pairs);
  }

  Status Validate(Image image, Image mask) const {
    return FirstError({status, ValidateImage(image, mask)});
  }

  BriskOptions options;
  Parallel parallel;
  BriskSteps steps;
  Status status;
  std::vector<PointPair> pairs;
  std::optional<brisk::DescriptionPlan> plan;
  Scratch scratch;  // The pyramid, and then the integral image.
};

Brisk::Brisk(const BriskOptions& options, Parallel parallel)
    : Brisk(options, std::move(parallel), {}) {}
Brisk::Brisk(const BriskOptions& options, Parallel parallel, const BriskSteps& steps)
    : state_(std::make_unique<State>(options, std::move(parallel), steps)) {}
Brisk::Brisk(Brisk&&) noexcept = default;
Brisk& Brisk::operator=(Brisk&&) noexcept = default;
Brisk::~Brisk() = default;

Status Brisk::Detect(Image image, std::vector<Keypoint>& keypoints, Image mask) {
  State& state = *state_;
  if (const Status status = state.Validate(image, mask); !status.ok()) return status;
  const Status status = brisk::Detect(state.options, state.plan->scales, state.steps, image, mask,
                                      keypoints, state.scratch);
  const int most = state.options.max_keypoints;
  if (status.ok() && most > 0) KeepStrongest(most, keypoints);
  return status;
}

Status Brisk::Describe(Image image, Features& features) {
  State& state = *state_;
  if (const Status status = state.Validate(image, {}); !status.ok()) return status;
  return brisk::Describe(*state.plan, state.steps, state.parallel, image, features, state.scratch);
}

Status Brisk::DetectAndDescribe(Image image, Features& features, Image mask) {
  if (const Status status = Detect(image, features.keypoints, mask); !status.ok()) return status;
  const Status status = Describe(image, features);
  if (!status.ok()) features = {};
  return status;
}

Status Brisk::status() const { return state_->status; }
const BriskOptions& Brisk::options() const { return state_->options; }
const std::vector<PointPair>& Brisk::pairs() const { return state_->pairs; }
std::size_t Brisk::memory_bytes() const { return sizeof(State) + state_->scratch.size(); }

}  // namespace slotbench
