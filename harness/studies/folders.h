// Finds a study's files in the user's folder.
#pragma once

#include <filesystem>
#include <vector>

namespace slotbench::studies {

// `data / part` if there is one, so that one folder can hold the data of every study; else `data`.
std::filesystem::path PartOf(const std::filesystem::path& data, const char* part);

// All that are not hidden, at any depth, in order of name.
std::vector<std::filesystem::path> FilesIn(const std::filesystem::path& folder);

// Those of them that are named like images. There is one at least, or a UsageError.
std::vector<std::filesystem::path> ImagesIn(const std::filesystem::path& folder);

}  // namespace slotbench::studies
