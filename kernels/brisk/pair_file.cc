#include <slotbench/brisk.h>

#include "kernels/text_rows.h"

namespace slotbench {
namespace {

bool ParsePoint(std::string_view field, uint8_t& point) {
  return ParseWhole(field, point) && point < kPatternPoints;
}

Status ParseLine(const std::vector<std::string_view>& fields, std::vector<PointPair>& pairs) {
  if (pairs.empty() && fields[0] == "slotbench-pairs") {
    if (fields.size() == 2 && fields[1] == "1") return {};
    return Status::Error("this release reads only \"slotbench-pairs 1\"");
  }
  PointPair pair{};
  if (fields.size() != 2 || !ParsePoint(fields[0], pair.first) ||
      !ParsePoint(fields[1], pair.second)) {
    return Status::Error("a pair is two whole numbers from 0 to 59, and a comment starts with #");
  }
  if (pair.first == pair.second) return Status::Error("a pair must name two different points");
  pairs.push_back(pair);
  return {};
}

}  // namespace

Status ParsePairs(std::string_view text, std::vector<PointPair>& pairs, int& line) {
  line = 0;
  if (!TextRows::IsText(text)) return Status::Error(TextRows::kNotText);
  std::vector<PointPair> parsed;
  for (TextRows rows(text); rows.Next();) {
    if (const Status status = ParseLine(rows.fields(), parsed); !status.ok()) {
      line = rows.line();
      return status;
    }
  }
  if (parsed.size() < kMinPairs) return Status::Error("there must be at least 8 pairs");
  pairs = std::move(parsed);
  return {};
}

}  // namespace slotbench
