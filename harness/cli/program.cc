#include "harness/cli/program.h"

#include <cstdlib>
#include <exception>
#include <system_error>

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

int Report(const char* message, ExitStatus status) {
  std::fprintf(stderr, "slotbench: %s\n", message);
  return static_cast<int>(status);
}

// Of the exception that is being handled.
int ReportException() {
  try {
    throw;
  } catch (const Failure& error) {
    return Report(error.what(), error.status());
  } catch (const model::MachineError& error) {
    return Report(error.what(), ExitStatus::kBadUsage);
  } catch (const std::filesystem::filesystem_error& error) {
    return Report(error.what(), ExitStatus::kBadUsage);
  } catch (const std::bad_alloc&) {
    return Report("out of memory; give it a smaller input, or more memory", ExitStatus::kBadUsage);
  } catch (const std::system_error& error) {
    if (error.code() != std::errc::resource_unavailable_try_again) {
      return Report(error.what(), ExitStatus::kTargetFailed);
    }
    return Report("out of memory or of processes, in starting another thread or program",
                  ExitStatus::kBadUsage);
  } catch (const std::exception& error) {
    return Report(error.what(), ExitStatus::kTargetFailed);
  }
}

}  // namespace

int RunProgram(const Program& program, int argc, char** argv) {
  // Memory may also run out in a pool's thread, or in a destructor of the JSON library.
  std::set_terminate([] {
    if (!std::current_exception()) std::abort();
    std::fflush(stdout);
    std::_Exit(ReportException());
  });
  try {
    return static_cast<int>(ParseAndRun(program, argc, argv));
  } catch (const std::exception&) {
    return ReportException();
  }
}

}  // namespace slotbench::cli
