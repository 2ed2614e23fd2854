#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace slotbench::cli {

// These throw a UsageError that names the file and the cause.

std::string ReadFile(const std::filesystem::path& file, size_t max_bytes);

// Replaces the file whole, or leaves it as it was.
void WriteFile(const std::filesystem::path& file, std::string_view content);

// Fails now if WriteFile surely would later, before minutes of measuring are lost.
void RequireWritable(const std::filesystem::path& file);

}  // namespace slotbench::cli
