#include "harness/studies/folders.h"

#include <fmt/core.h>

#include <algorithm>
#include <regex>

#include "harness/cli/errors.h"

namespace slotbench::studies {

namespace fs = std::filesystem;

fs::path PartOf(const fs::path& data, const char* part) {
  return is_directory(data / part) ? data / part : data;
}

std::vector<fs::path> FilesIn(const fs::path& folder) {
  if (!is_directory(folder)) {
    throw cli::UsageError(fmt::format("{} is not a folder", folder.string()));
  }
  std::vector<fs::path> files;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::follow_directory_symlink);
  for (; entry != fs::recursive_directory_iterator(); ++entry) {
    // Archives from a Mac carry a shadow of each file in __MACOSX.
    const std::string name = entry->path().filename().string();
    if (name.starts_with('.') || name == "__MACOSX") {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file()) {
      files.push_back(entry->path());
    }
  }
  std::ranges::sort(files);
  return files;
}

std::vector<fs::path> ImagesIn(const fs::path& folder) {
  const std::regex image(R"(\.(png|jpe?g|p[bgpna]m|bmp|tiff?|webp|gif))", std::regex::icase);
  std::vector<fs::path> files = FilesIn(folder);
  std::erase_if(files, [&](const fs::path& file) {
    return !std::regex_match(file.extension().string(), image);
  });
  if (files.empty()) throw cli::UsageError(fmt::format("{} has no images", folder.string()));
  return files;
}

}  // namespace slotbench::studies
