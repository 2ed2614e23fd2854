#include "harness/studies/retrieval_set.h"

#include <fmt/core.h>
#include <strings.h>

#include <cmath>
#include <map>
#include <regex>

#include "harness/cli/errors.h"
#include "harness/cli/files.h"
#include "harness/cli/image_file.h"
#include "harness/studies/folders.h"
#include "harness/studies/pictures.h"
#include "kernels/text_rows.h"

namespace slotbench::studies {
namespace {

namespace fs = std::filesystem;
using Fields = std::vector<std::string>;

// Calls read(fields) for each line. It returns false for one that is not as `shape` says.
void ReadList(const fs::path& file, const char* shape,
              const std::function<bool(const Fields&)>& read) {
  const std::string text = cli::ReadFile(file, size_t{1} << 24);
  if (!TextRows::IsText(text)) {
    throw cli::UsageError(fmt::format("{}: {}", file.string(), TextRows::kNotText));
  }
  for (TextRows rows(text); rows.Next();) {
    if (read({rows.fields().begin(), rows.fields().end()})) continue;
    throw cli::UsageError(fmt::format("{}:{}: expected {}", file.string(), rows.line(), shape));
  }
}

Picture PictureOf(const fs::path& file, const fs::path& folder) {
  return {file.lexically_relative(folder).string(), [=] { return cli::ReadImage(file); }};
}

// Tells what an image shows, from its name or else its sub-folder.
class Labels {
 public:
  void ReadZubudTable(const fs::path& folder) {
    for (const fs::path& file : FilesIn(folder)) {
      if (file.filename() != "zubud_groundtruth.txt") continue;
      ReadList(file, "a query's number and its building's", [&](const Fields& fields) {
        if (strcasecmp(fields[0].c_str(), "test") == 0) return true;
        int query = 0;
        return fields.size() == 2 && ParseWhole(fields[0], query) &&
               ParseWhole(fields[1], buildings_[query]);
      });
    }
  }

  // Empty if nothing tells.
  std::string Of(const fs::path& relative) const {
    const std::string name = relative.filename().string();
    std::smatch parts;
    if (!std::regex_match(name, parts, numbered_)) return relative.parent_path().string();
    const int number = std::stoi(parts[2]);
    switch (std::tolower(name[0])) {
      case 'u':
        return fmt::format("/ukbench/{}", number / 4);
      case 'o':
        return fmt::format("/zubud/{}", number);
      default:
        if (buildings_.contains(number)) return fmt::format("/zubud/{}", buildings_.at(number));
        throw cli::UsageError(
            fmt::format("no zubud_groundtruth.txt in either folder lists {}", name));
    }
  }

 private:
  std::regex numbered_{
      R"((ukbench(?=\d{5}\.)|object(?=\d{4}(?:\.view|obj)\d)|qimg(?=\d{4}\.))(\d+).*)",
      std::regex::icase};
  std::map<int, int> buildings_;
};

// An image that is in both sets is no answer to itself. One with no answer is no query.
void AddLabelledQueries(const fs::path& folder, const std::vector<fs::path>& images,
                        const fs::path& query_folder, RetrievalSet& set) {
  Labels labels;
  labels.ReadZubudTable(folder);
  if (query_folder != folder) labels.ReadZubudTable(query_folder);
  std::map<std::string, std::vector<size_t>> by_label;
  for (size_t i = 0; i < images.size(); ++i) {
    by_label[labels.Of(images[i].lexically_relative(folder))].push_back(i);
  }
  by_label.erase("");
  const std::vector<fs::path> queries = ImagesIn(query_folder);
  for (const fs::path& query : queries) {
    Answers answers;
    for (const size_t i : by_label[labels.Of(query.lexically_relative(query_folder))]) {
      (equivalent(images[i], query) ? answers.ignored : answers.relevant).push_back(i);
    }
    if (answers.relevant.empty()) continue;
    set.queries.push_back(PictureOf(query, query_folder));
    set.answers.push_back(std::move(answers));
  }
  if (set.queries.size() < queries.size()) {
    set.description +=
        fmt::format(" ({} with no answer are not queries)", queries.size() - set.queries.size());
  }
}

// The box is left, top, right and bottom.
Picture Cropped(const Picture& whole, const std::array<double, 4>& box, const fs::path& list) {
  return {list.stem().string(), [=] {
            const cli::GreyImage image = whole.load();
            const cv::Rect2d asked(cv::Point2d(box[0], box[1]), cv::Point2d(box[2], box[3]));
            const cv::Rect frame(0, 0, image.width, image.height);
            const cv::Rect crop = cv::Rect(asked & cv::Rect2d(frame)) & frame;
            if (!crop.empty()) return AsImage(AsMat(image)(crop));
            throw cli::UsageError(
                fmt::format("{}: the box lies outside {}", list.string(), whole.name));
          }};
}

// Oxford Buildings: NAME_query.txt has an image and a box, and NAME_good.txt, NAME_ok.txt and
// NAME_junk.txt list images.
void AddListedQueries(const fs::path& folder, const std::vector<fs::path>& images,
                      RetrievalSet& set) {
  constexpr std::string_view kEnding = "query.txt";
  std::map<std::string, size_t> by_name;
  for (size_t i = 0; i < images.size(); ++i) by_name[images[i].stem().string()] = i;
  for (const fs::path& list : FilesIn(folder)) {
    const std::string path = list.string();
    if (!path.ends_with(fmt::format("_{}", kEnding))) continue;
    // The lists may name images that a part of the set lacks.
    const auto add = [&](const char* kind, std::vector<size_t>& numbers) {
      const std::string file = path.substr(0, path.size() - kEnding.size()) + kind + ".txt";
      ReadList(file, "one image's name", [&](const Fields& fields) {
        if (by_name.contains(fields[0])) numbers.push_back(by_name[fields[0]]);
        return fields.size() == 1;
      });
      std::ranges::sort(numbers);
      numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
    };
    Answers answers;
    add("good", answers.relevant);
    add("ok", answers.relevant);
    add("junk", answers.ignored);
    if (answers.relevant.empty()) {
      throw cli::UsageError(fmt::format("{}: none of its good or ok images is there", path));
    }
    ReadList(
        list, "the name of an image that is there, and four numbers", [&](const Fields& fields) {
          const auto image = by_name.find(fields[0].substr(fields[0].starts_with("oxc1_") ? 5 : 0));
          if (fields.size() != 5 || image == by_name.end()) return false;
          std::array<double, 4> box{};
          for (size_t i = 0; i < box.size(); ++i) {
            if (!ParseWhole(fields[i + 1], box[i]) || !std::isfinite(box[i])) return false;
          }
          set.queries.push_back(Cropped(set.database[image->second], box, list));
          set.answers.push_back(answers);
          return true;
        });
  }
}

RetrievalSet ReadSet(const fs::path& folder, const fs::path& query_folder) {
  RetrievalSet set;
  const std::vector<fs::path> images = ImagesIn(folder);
  set.description = fmt::format("{} images in {}", images.size(), folder.string());
  for (const fs::path& file : images) set.database.push_back(PictureOf(file, folder));
  AddListedQueries(query_folder, images, set);
  if (set.queries.empty()) AddLabelledQueries(folder, images, query_folder, set);
  if (!set.queries.empty()) return set;
  throw cli::UsageError(fmt::format(
      "nothing tells which images of {} answer those of {}; put each object's in a sub-folder, or "
      "use UKBench's or ZuBuD's names, or Oxford's lists",
      folder.string(), query_folder.string()));
}

RetrievalSet GenerateSet(size_t posters, size_t views, cli::Size size) {
  RetrievalSet set;
  set.description = fmt::format("{} generated views of {} posters", posters * views, posters);
  for (size_t i = 0; i < posters * views; ++i) {
    set.database.push_back(
        {fmt::format("poster {}, view {}", i / views, i % views),
         [=] { return GeneratePoster(i / views, static_cast<int>(i % views), size).image; }});
    Answers& answers = set.answers.emplace_back();
    for (size_t other = i - i % views; other < i - i % views + views; ++other) {
      (other == i ? answers.ignored : answers.relevant).push_back(other);
    }
  }
  set.queries = set.database;
  return set;
}

template <typename T>
void KeepEvenly(size_t count, std::vector<T>& items) {
  for (size_t i = 0; i < count; ++i) items[i] = T(items[i * items.size() / count]);
  items.resize(count);
}

}  // namespace

RetrievalSet OpenRetrievalSet(const Options& options) {
  const fs::path folder = PartOf(options.data, "retrieval");
  RetrievalSet set = !options.data.empty()
                         ? ReadSet(folder, options.queries.empty() ? folder : options.queries)
                     : options.quick ? GenerateSet(3, 2, {192, 144})
                                     : GenerateSet(10, 5, {640, 480});
  const size_t all = set.queries.size();
  const size_t used = std::min<size_t>(
      all, options.most_queries.value_or(options.quick ? 10 : std::numeric_limits<int>::max()));
  KeepEvenly(used, set.queries);
  KeepEvenly(used, set.answers);
  set.description +=
      used < all ? fmt::format("; {} of {} queries", used, all) : fmt::format("; {} queries", all);
  return set;
}

}  // namespace slotbench::studies
