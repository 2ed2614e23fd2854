#include "harness/probes/command.h"

#include <sys/wait.h>

#include <cstdlib>
#include <sstream>

#include "harness/cli/files.h"

namespace slotbench::testing {
namespace {

struct Folder {
  Folder() {
    std::string name = std::filesystem::temp_directory_path() / "slotbench-test-XXXXXX";
    REQUIRE(mkdtemp(name.data()) != nullptr);
    path = name;
  }
  ~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }

  std::filesystem::path path;
};

std::string Read(const char* name) { return cli::ReadFile(Temporary() / name, 1 << 24); }

}  // namespace

std::vector<std::string> Targets() {
  std::istringstream list(SLOTBENCH_TEST_TARGETS);
  std::vector<std::string> targets;
  for (std::string target; std::getline(list, target, ',');) targets.push_back(target);
  return targets;
}

const std::filesystem::path& Temporary() {
  static const Folder kFolder;
  return kFolder.path;
}

std::filesystem::path Data() {
  const char* data = std::getenv("SLOTBENCH_DATA");
  return data == nullptr || *data == '\0' ? "" : std::filesystem::absolute(data);
}

Result Slotbench(const std::string& arguments, const std::string& before) {
  const std::string command = "cd '" + Temporary().string() + "' && " + before +
                              " '" SLOTBENCH_COMMAND "' " + arguments + " >out.txt 2>err.txt";
  const int status = std::system(command.c_str());
  return {WEXITSTATUS(status), Read("out.txt"), Read("err.txt")};
}

nlohmann::json Rows(const std::string& arguments, int status) {
  const Result result = Slotbench("run --json rows.json " + arguments);
  INFO(arguments, "\n", result.out, result.err);
  REQUIRE(result.status == status);
  return nlohmann::json::parse(Read("rows.json")).at("results");
}

}  // namespace slotbench::testing
