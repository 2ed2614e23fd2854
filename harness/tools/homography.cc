#include "harness/tools/homography.h"

#include <fmt/core.h>

#include <cmath>

#include "harness/cli/errors.h"
#include "kernels/text_rows.h"

namespace slotbench::tools {

bool Homography::Joins(const Keypoint& from, const Keypoint& to, double pixels) const {
  const auto row = [&](size_t i) {
    return elements[3 * i] * from.x + elements[3 * i + 1] * from.y + elements[3 * i + 2];
  };
  return std::hypot(row(0) / row(2) - to.x, row(1) / row(2) - to.y) <= pixels;
}

Homography ParseHomography(std::string_view text, const std::filesystem::path& file) {
  const auto refuse = [&](int line, std::string_view cause) {
    return cli::UsageError(
        fmt::format("{}{}: {}", file.string(), line > 0 ? fmt::format(":{}", line) : "", cause));
  };
  if (!TextRows::IsText(text)) throw refuse(0, TextRows::kNotText);
  constexpr std::string_view kShape =
      "a homography is three rows of three numbers, with decimal points";
  Homography homography{};
  size_t count = 0;
  for (TextRows rows(text); rows.Next();) {
    const size_t fields = rows.fields().size();
    if ((fields != 3 && fields != 9) || count + fields > 9) throw refuse(rows.line(), kShape);
    for (std::string_view field : rows.fields()) {
      if (field.starts_with('+')) field.remove_prefix(1);
      double& element = homography.elements[count++];
      if (!ParseWhole(field, element) || !std::isfinite(element)) {
        throw refuse(rows.line(), fmt::format("\"{:.40}\" is not a number", field));
      }
    }
  }
  if (count < 9) throw refuse(0, kShape);
  const auto& [a, b, c, d, e, f, g, h, i] = homography.elements;
  if (a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g) == 0) {
    throw refuse(0, "the matrix is singular, so it is no homography");
  }
  return homography;
}

}  // namespace slotbench::tools
