#include <slotbench/coding.h>

#include "kernels/text_rows.h"

namespace slotbench {

std::string FormatCodingModel(const CodingModel& model) {
  std::string text =
      "slotbench-coding 1\n"
      "# A bit, and its chances in 4096 of being 1 after the bits 0000 to 1111.\n";
  for (const auto& [index, one_after] : model.order) {
    text += std::to_string(index);
    for (const int chance : one_after) (text += ' ') += std::to_string(chance);
    text += '\n';
  }
  return text;
}

Status ParseCodingModel(std::string_view text, CodingModel& model, int& line) {
  line = 0;
  if (!TextRows::IsText(text)) return Status::Error(TextRows::kNotText);
  TextRows rows(text);
  const auto& fields = rows.fields();
  if (!rows.Next() || fields.size() != 2 || fields[0] != "slotbench-coding" || fields[1] != "1") {
    line = rows.line();
    return Status::Error("a coding model starts with \"slotbench-coding 1\"");
  }
  CodingModel parsed;
  while (parsed.order.size() <= kMaxCodedBits && rows.Next()) {
    auto& [index, one_after] = parsed.order.emplace_back();
    bool numbers = fields.size() == 1 + one_after.size() && ParseWhole(fields[0], index);
    for (size_t i = 0; numbers && i < one_after.size(); ++i) {
      numbers = ParseWhole(fields[1 + i], one_after[i]);
    }
    if (!numbers) {
      line = rows.line();
      return Status::Error("a line is a bit from 0 to 511 and 16 chances from 1 to 4095");
    }
  }
  if (const Status status = ValidateCodingModel(parsed); !status.ok()) return status;
  model = std::move(parsed);
  return {};
}

}  // namespace slotbench
