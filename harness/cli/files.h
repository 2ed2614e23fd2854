#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace slotbench::cli {

// These throw a UsageError that names the file and the cause.

std::string ReadFile(const std::filesystem::path& file, size_t max_bytes);

// Replaces the file whole, or leaves it as it was.
void WriteFile(const std::filesystem::path& file, std::string_view content);

// Fails now if WriteFile surely would later, before minutes of measuring are lost.
void RequireWritable(const std::filesystem::path& file);

// The same for each of a command's outputs, none of which may be an input or another output. Empty
// paths are skipped.
void RequireOutputs(const std::vector<std::filesystem::path>& outputs,
                    const std::vector<std::filesystem::path>& inputs);

bool IsStandardOutput(const std::filesystem::path& file);

}  // namespace slotbench::cli
