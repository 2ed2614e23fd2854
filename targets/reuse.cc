#include "targets/reuse.h"

#include <algorithm>
#include <limits>

namespace slotbench {
namespace {

constexpr uint32_t kFan = 16;

}  // namespace

void ReuseTracker::Touch(uint64_t address, uint64_t bytes, bool write) {
  if (bytes == 0) return;
  const uint64_t last = (address + bytes - 1) / model::kLineBytes;
  for (uint64_t line = address / model::kLineBytes; line <= last; ++line) TouchLine(line, write);
}

void ReuseTracker::TouchLine(uint64_t number, bool write) {
  if (now_ == marks_[0].size()) Renumber();
  const auto [entry, first] = lines_.try_emplace(number);
  Line& line = entry->second;
  if (first) {
    first_reads_ += write ? 0 : 1;
  } else {
    const auto kilobytes = static_cast<int32_t>(MarksAfter(line.time) / (1024 / model::kLineBytes));
    if (kilobytes >= std::ssize(by_kilobytes_)) by_kilobytes_.resize(kilobytes + 1);
    const bool written = line.farthest_since_write >= 0;
    if (written) line.farthest_since_write = std::max(line.farthest_since_write, kilobytes);
    if (!write) {
      ++by_kilobytes_[kilobytes].reads;
      by_kilobytes_[kilobytes].rereads += written ? 1 : 0;
    } else if (written) {
      // The earlier write had to go out of every store that the line has left since.
      ++by_kilobytes_[line.farthest_since_write].write_backs;
    }
  }
  if (write) line.farthest_since_write = 0;
  if (!first && line.time + 1 == now_) return;
  if (!first) Mark(line.time, -1);
  line.time = now_++;
  Mark(line.time, 1);
}

void ReuseTracker::Mark(uint32_t time, int change) {
  for (std::vector<int32_t>& level : marks_) {
    level[time] += change;
    time /= kFan;
  }
}

uint32_t ReuseTracker::MarksAfter(uint32_t time) const {
  int32_t count = 0;
  uint32_t latest = now_ - 1;
  for (const std::vector<int32_t>& level : marks_) {
    const bool top = &level == &marks_.back();
    const uint32_t end = top ? latest : std::min(latest, time | (kFan - 1));
    for (uint32_t i = time + 1; i <= end; ++i) count += level[i];
    if (end == latest) break;
    time /= kFan;
    latest /= kFan;
  }
  return static_cast<uint32_t>(count);
}

// When the times run out, the lines get new ones in the same order, with no gaps.
void ReuseTracker::Renumber() {
  std::vector<Line*> by_time(marks_[0].size());
  for (auto& [number, line] : lines_) by_time[line.time] = &line;
  size_t size = std::max<size_t>(1 << 16, 4 * lines_.size());
  for (std::vector<int32_t>& level : marks_) {
    level.assign(size, 0);
    size = size / kFan + 1;
  }
  now_ = 0;
  for (Line* line : by_time) {
    if (line == nullptr) continue;
    line->time = now_++;
    Mark(line->time, 1);
  }
}

std::vector<model::Reuse> ReuseTracker::Finish() const {
  std::vector<model::Reuse> reuse;
  for (int64_t kilobytes = 1; kilobytes < std::ssize(by_kilobytes_); ++kilobytes) {
    const model::Reuse& counts = by_kilobytes_[kilobytes];
    if (counts.reads + counts.write_backs == 0) continue;
    reuse.emplace_back(counts).kilobytes = kilobytes;
  }
  const auto dirty = std::ranges::count_if(
      lines_, [](const auto& entry) { return entry.second.farthest_since_write >= 0; });
  reuse.push_back(
      {std::numeric_limits<int32_t>::max(), first_reads_, 0, static_cast<uint64_t>(dirty)});
  return reuse;
}

std::vector<JsonObject> ReuseTracker::FinishAsJson() const {
  std::vector<JsonObject> entries;
  for (const model::Reuse& reuse : Finish()) {
    entries.push_back(JsonObject()
                          .Set("kilobytes", reuse.kilobytes)
                          .Set("reads", reuse.reads)
                          .Set("rereads", reuse.rereads)
                          .Set("write_backs", reuse.write_backs));
  }
  return entries;
}

}  // namespace slotbench
