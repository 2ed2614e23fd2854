#include "harness/tools/calibration.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <regex>
#include <sstream>
#include <vector>

#include "harness/cli/errors.h"

namespace slotbench::tools {
namespace {

// The `key = value` entries of a file. A matrix in brackets may go on over several lines.
class CalibrationEntries {
 public:
  CalibrationEntries(std::string_view text, std::string file) : file_(std::move(file)) {
    if (text.find('\0') != std::string_view::npos) {
      throw cli::UsageError(fmt::format("{} is not plain text; save it as UTF-8", file_));
    }
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    std::istringstream lines(std::regex_replace(std::string(text), std::regex("\r\n?"), "\n"));
    Entry* open = nullptr;
    int number = 0;
    for (std::string line; std::getline(lines, line);) {
      ++number;
      line.resize(std::min(line.find('#'), line.size()));
      const size_t equals = line.find('=');
      if (equals != std::string::npos) {
        std::string key;
        std::istringstream(line.substr(0, equals)) >> key;
        std::ranges::transform(key, key.begin(), [](unsigned char c) { return std::tolower(c); });
        open = &entries_.emplace(key, Entry{line.substr(equals + 1), number})->second;
      } else if (open != nullptr) {
        open->value += ' ' + line;
      }
      if (open != nullptr &&
          (open->value.find('[') == std::string::npos || line.find(']') != std::string::npos)) {
        open = nullptr;
      }
    }
  }

  bool Has(const std::string& key) const { return entries_.contains(key); }

  std::vector<double> Numbers(const std::string& key, size_t count) const {
    if (!Has(key)) {
      throw cli::UsageError(
          fmt::format("{} has no line {}=...; it should be a Middlebury calib.txt", file_, key));
    }
    if (entries_.count(key) > 1) Refuse(key, "is given more than once");
    std::string value = entries_.find(key)->second.value;
    std::ranges::replace_if(
        value, [](char c) { return c == '[' || c == ']' || c == ';' || c == ','; }, ' ');
    std::istringstream stream(value + ' ');
    std::vector<double> numbers(count);
    for (double& number : numbers) stream >> number;
    if (std::string rest; stream.fail() || stream >> rest) {
      Refuse(key, fmt::format("must be {}, with a point for decimals and no unit",
                              count == 1 ? "one number" : "a matrix of nine numbers"));
    }
    return numbers;
  }

  double Positive(const std::string& key, size_t count = 1) const {
    const double first = Numbers(key, count)[0];
    if (first <= 0)
      Refuse(key, count == 1 ? "must be above 0" : "must have a focal length above 0");
    return first;
  }

  std::optional<int> Count(const std::string& key) const {
    if (!Has(key)) return std::nullopt;
    const double count = Positive(key);
    if (count != std::floor(count) || count > cli::kMaxImageSide) {
      Refuse(key, fmt::format("must be a whole number up to {}", cli::kMaxImageSide));
    }
    return static_cast<int>(count);
  }

 private:
  struct Entry {
    std::string value;
    int line;
  };

  [[noreturn]] void Refuse(const std::string& key, const std::string& cause) const {
    throw cli::UsageError(
        fmt::format("{}, line {}: {} {}", file_, entries_.find(key)->second.line, key, cause));
  }

  std::string file_;
  std::multimap<std::string, Entry> entries_;
};

}  // namespace

Calibration ParseCalibration(std::string_view text, const std::filesystem::path& file) {
  const CalibrationEntries entries(text, file.string());
  const auto centre = [&](const char* camera) { return entries.Numbers(camera, 9)[2]; };
  return {.focal = entries.Positive("cam0", 9),
          .baseline = entries.Positive("baseline"),
          .offset = entries.Has("doffs") || !entries.Has("cam1") ? entries.Numbers("doffs", 1)[0]
                                                                 : centre("cam1") - centre("cam0"),
          .width = entries.Count("width"),
          .height = entries.Count("height"),
          .disparities = entries.Count("ndisp")};
}

FloatImage Depth(FloatImage disparity, const Calibration& calibration) {
  for (float& value : disparity.pixels) {
    const double shift = value + calibration.offset;
    value = std::isfinite(shift) && shift > 0
                ? static_cast<float>(calibration.focal * calibration.baseline / shift)
                : std::numeric_limits<float>::infinity();
  }
  return disparity;
}

}  // namespace slotbench::tools
