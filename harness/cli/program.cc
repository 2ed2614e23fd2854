#include "harness/cli/program.h"

#include "cycle_model/machine.h"

namespace slotbench::cli {
namespace {

ExitStatus ParseAndRun(const Program& program, int argc, char** argv) {
  CLI::App app(program.summary, program.name);
  app.set_version_flag("--version", SLOTBENCH_VERSION);
  app.footer(
      "Exit status: 0 success, 1 a wrong result or a regression, 2 bad usage or input, 3 a target "
      "failed.");
  app.require_subcommand(0, 1);
  ExitStatus status = ExitStatus::kSuccess;
  program.declare(app, status);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help) {
    app.exit(help);
    return ExitStatus::kSuccess;
  } catch (const CLI::ParseError& error) {
    throw UsageError(fmt::format("{}; see --help", error.what()));
  }
  if (app.get_subcommands().empty()) throw UsageError("name a command; see --help");
  return status;
}

int Report(const std::exception& error, ExitStatus status) {
  std::fprintf(stderr, "slotbench: %s\n", error.what());
  return static_cast<int>(status);
}

}  // namespace

int RunProgram(const Program& program, int argc, char** argv) {
  try {
    return static_cast<int>(ParseAndRun(program, argc, argv));
  } catch (const Failure& error) {
    return Report(error, error.status());
  } catch (const model::MachineError& error) {
    return Report(error, ExitStatus::kBadUsage);
  } catch (const std::filesystem::filesystem_error& error) {
    return Report(error, ExitStatus::kBadUsage);
  } catch (const std::exception& error) {
    return Report(error, ExitStatus::kTargetFailed);
  }
}

}  // namespace slotbench::cli
