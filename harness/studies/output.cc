#include "harness/studies/output.h"

#include <fmt/core.h>

#include <algorithm>

#include "harness/cli/files.h"
#include "harness/cli/results_file.h"
#include "harness/results/commands.h"

namespace slotbench::studies {
namespace {

constexpr const char* kStudyFileEnding = ".study.json";
constexpr const char* kReportName = "studies.html";

}  // namespace

void PrepareOutput(const std::filesystem::path& folder, const std::string& study) {
  create_directories(folder);
  cli::RequireWritable(folder / (study + kStudyFileEnding));
}

void Publish(const std::filesystem::path& folder, const std::string& study,
             results::Findings findings) {
  findings.study = study;
  findings.date = cli::DateNow();
  fmt::print("{}\n", FindingsText(findings));
  std::fflush(stdout);
  cli::WriteFile(folder / (study + kStudyFileEnding), FindingsJson(findings));
  for (const results::Table& table : findings.tables) {
    cli::WriteFile(folder / fmt::format("{}-{}.csv", study, table.name), TableCsv(table));
  }
  std::vector<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().string().ends_with(kStudyFileEnding)) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  results::ReportCommand(files, folder / kReportName);
  fmt::print(stderr, "wrote {}, with the JSON and CSV beside it\n",
             (folder / kReportName).string());
}

}  // namespace slotbench::studies
