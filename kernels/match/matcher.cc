#include <slotbench/match.h>

#include <algorithm>

#include "kernels/match/nearest.h"
#include "kernels/validate.h"

namespace slotbench {

Status HammingMatcher::FindNearestTwo(DescriptorRows query, DescriptorRows train,
                                      std::vector<NearestTwo>& nearest) {
  if (const Status status = ValidateViews(query, train); !status.ok()) return status;
  if (query.height == 0 || train.height == 0) {
    nearest.assign(query.height, {});
    return {};
  }
  if (query.width != train.width) {
    return Status::Error("the query and train descriptors must be of the same length");
  }
  if (query.width < 1 || query.width > kMaxDescriptorBytes) {
    return Status::Error("a descriptor must have 1 to 65,536 bytes");
  }
  return match::FindNearestTwo(query, train, nearest, parallel_, scratch_);
}

Status HammingMatcher::FindMatches(DescriptorRows query, DescriptorRows train,
                                   std::vector<Match>& matches) {
  const bool valid_ratio = options_.ratio >= 0 && options_.ratio <= 1;
  if (!valid_ratio) return Status::Error("the ratio must be 0 to 1");
  if (const Status status = FindNearestTwo(query, train, nearest_); !status.ok()) return status;
  matches_.clear();
  for (int32_t i = 0; i < query.height; ++i) {
    const auto [first, second] = nearest_[i];
    const bool distinct =
        options_.ratio == 0 || second.index < 0 ||
        static_cast<float>(first.distance) < options_.ratio * static_cast<float>(second.distance);
    if (first.index >= 0 && distinct) matches_.push_back({i, first.index, first.distance});
  }
  if (options_.cross_check) {
    if (const Status status = KeepMutual(query, train); !status.ok()) return status;
  }
  matches = matches_;
  return {};
}

// Searches backwards from the train descriptors that are still matched, which are often few.
Status HammingMatcher::KeepMutual(DescriptorRows query, DescriptorRows train) {
  const int count = static_cast<int>(matches_.size());
  const bool from_all = count >= train.height;
  DescriptorRows rows = train;
  if (!from_all) {
    matched_rows_.resize(matches_.size() * train.width);
    const ImageView<uint8_t> copies{matched_rows_.data(), train.width, count, train.width};
    for (int i = 0; i < count; ++i) {
      std::copy_n(train.Row(matches_[i].train), train.width, copies.Row(i));
    }
    rows = copies;
  }
  if (const Status status = FindNearestTwo(rows, query, nearest_); !status.ok()) return status;
  size_t kept = 0;
  for (int i = 0; i < count; ++i) {
    const Match match = matches_[i];
    if (nearest_[from_all ? match.train : i].first.index == match.query) matches_[kept++] = match;
  }
  matches_.resize(kept);
  return {};
}

}  // namespace slotbench
