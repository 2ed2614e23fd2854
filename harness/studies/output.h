// What a study leaves in its output folder.
#pragma once

#include <filesystem>
#include <string>

#include "harness/results/findings.h"

namespace slotbench::studies {

// Makes the folder, and fails now if the study could not be stored there later.
void PrepareOutput(const std::filesystem::path& folder, const std::string& study);

// Prints the findings, writes their JSON and CSV, and draws all the folder's studies in one report.
void Publish(const std::filesystem::path& folder, const std::string& study,
             results::Findings findings);

}  // namespace slotbench::studies
