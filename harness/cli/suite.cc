#include "harness/cli/suite.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "harness/cli/board.h"
#include "harness/cli/errors.h"
#include "harness/cli/files.h"
#include "harness/cli/installation.h"
#include "harness/cli/json_input.h"
#include "harness/cli/runner_session.h"

namespace slotbench::cli {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Target, name, runner, portable, launcher, profiler,
                                                needs, board, level, code, machine, timed,
                                                by_default, unavailable)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Suite, name, commit, targets)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ParameterInfo, name, value, least, most, step)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(VariantInfo, name, plain, peer, checked)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(KernelInfo, name, needs_pair, parameters, variants)

namespace {

// Fills in the folders that a command line of the manifest may start a word with.
void FindFolders(const std::filesystem::path& runner, std::vector<std::string>& command) {
  for (const auto& [mark, folder] : {std::pair{std::string_view("{tools}"), ToolsDirectory()},
                                     {"{runner}", runner.parent_path()}}) {
    for (std::string& word : command) {
      if (word.starts_with(mark)) word.replace(0, mark.size(), folder.string());
    }
  }
}

KernelInfo KernelOf(const nlohmann::json& message) {
  auto kernel = message.get<KernelInfo>();
  for (const ParameterInfo& parameter : kernel.parameters) {
    if (parameter.step < 1) throw BadJson("a parameter's step is under 1");
  }
  return kernel;
}

}  // namespace

std::optional<std::string> LaunchHere(const Target& target, std::string_view request,
                                      double patience_seconds, const LineReader& on_line) {
  std::vector<std::string> command = target.launcher;
  command.push_back(target.runner);
  const auto failure = RunProcess(command, request, patience_seconds, on_line);
  return failure ? std::optional(failure->reason) : std::nullopt;
}

Target Target::Profiled() const {
  Target profiled = *this;
  if (!profiler.empty()) profiled.launcher = profiler;
  if (board.empty()) profiled.launch = LaunchHere;
  return profiled;
}

Suite ReadSuite(const std::filesystem::path& directory) {
  const std::filesystem::path file = directory / "manifest.json";
  if (!std::filesystem::exists(file)) {
    throw UsageError(
        fmt::format("{} is not a built suite: it has no manifest.json", directory.string()));
  }
  Suite suite;
  try {
    suite = nlohmann::json::parse(ReadFile(file, 1 << 20)).get<Suite>();
  } catch (const nlohmann::json::exception&) {
    throw UsageError(fmt::format("{} is damaged; rebuild the suite", file.string()));
  }
  suite.directory = directory;
  for (Target& target : suite.targets) {
    target.runner = std::filesystem::absolute(directory / target.runner);
    if (!target.portable.empty()) {
      target.portable = std::filesystem::absolute(directory / target.portable);
    }
    if (!target.board.empty()) target.launch = OnEmulatedBoard(ReadBoard(target.board));
    FindFolders(target.runner, target.launcher);
    FindFolders(target.runner, target.profiler);
    FindFolders(target.runner, target.needs);
  }
  return suite;
}

std::string ParameterInfo::Range() const {
  return fmt::format("{} to {}{}", least, most,
                     step == 1 ? "" : fmt::format(" in steps of {}", step));
}

Catalogue AskCatalogue(const Target& target, std::string_view command) {
  Catalogue catalogue;
  catalogue.unavailable = target.unavailable;
  if (!catalogue.unavailable.empty()) return catalogue;
  const auto on_message = [&](const std::string& event, const nlohmann::json& message) {
    if (event == "kernel") catalogue.kernels.push_back(KernelOf(message));
    if (event == "unavailable") catalogue.unavailable = message.at("reason");
    if (event == "ready") {
      catalogue.isa = message.at("isa");
      catalogue.compiler = message.at("compiler");
    }
  };
  constexpr double kPatienceSeconds = 60;
  const std::string request = fmt::format("command {}\n", command);
  if (const auto failure = Converse(target, request, kPatienceSeconds, on_message)) {
    catalogue.unavailable = *failure;
    catalogue.kernels.clear();
  }
  return catalogue;
}

}  // namespace slotbench::cli
