#include "cycle_model/machine_file.h"

#include <unistd.h>

#include <fstream>

#include "cycle_model/testing.h"
#include "cycle_model/vliw_operations.h"

namespace slotbench::model::testing {
namespace {

namespace fs = std::filesystem;

Machine Read(const std::string& text) {
  struct Folder {
    ~Folder() { fs::remove_all(path); }
    fs::path path = fs::temp_directory_path() / ("slotbench-machine-" + std::to_string(getpid()));
  } const folder;
  fs::create_directories(folder.path);
  std::ofstream(folder.path / "mine.toml", std::ios::binary) << text;
  return ReadMachine(folder.path / "mine.toml", SLOTBENCH_MACHINES);
}

void CheckRefused(const std::string& text, const std::string& message) {
  std::string found = "nothing";
  try {
    Read(text);
  } catch (const MachineError& error) {
    found = error.what();
  }
  CHECK_MESSAGE(found.find(message) != std::string::npos, found);
}

// Lines 1 to 3, then `rest`, then a source.
std::string CostFile(const std::string& rest, const std::string& operation = "add") {
  return "extends = 'ev6x'\n[[cost]]\noperations = ['" + operation + "']\n" + rest +
         "\nsource = 'assumed'\n";
}

TEST_CASE("every shipped machine reads, and ev6x costs every operation") {
  int count = 0;
  for (const auto& entry : fs::directory_iterator(SLOTBENCH_MACHINES)) {
    CHECK(Shipped(entry.path().stem()).name == entry.path().stem());
    ++count;
  }
  CHECK(count >= 6);
  const Machine ev6x = Shipped("ev6x");
  for (const std::string_view name : kVliwOperations)
    CHECK(!ev6x.Expand(std::string(name)).empty());
  CHECK(ev6x.Expand("reduce").size() == 9);
  CHECK_THROWS_WITH(Shipped("hvx").Expand("gather.8"), "machine hvx has no cost for 'gather.8'");
}

TEST_CASE("a file changes what it names, and keeps the rest of what it extends") {
  const Machine machine =
      Read(CostFile("class = 'alu'\nuses = ['slot1 | slot2 * 3']\nlatency = 9") +
           "[vectors]\nbits = 1024\nsource = 'assumed'\n");
  CHECK(machine.name == "mine");
  CHECK(machine.Runs("vliw1024"));
  CHECK(machine.registers == 32);
  CHECK(machine.hash != Shipped("ev6x").hash);
  CHECK(machine.Expand("add")[0]->latency == 9);
  CHECK(machine.Expand("add")[0]->uses[0].any_of == 0b11);
  CHECK(machine.Expand("add")[0]->uses[0].cycles == 3);
  CHECK(machine.Expand("min")[0]->latency == 2);
  CHECK(Read("extends = 'ev6x'\nmemory = []\n").memory.empty());
}

TEST_CASE("a file saved on Windows is the same machine") {
  CHECK(Read("\xEF\xBB\xBF"
             "extends = 'ev6x'\r\n")
            .hash == Read("extends = 'ev6x'\n").hash);
}

TEST_CASE("a mistake names its line") {
  const std::string fine = "class = 'alu'\nuses = ['slot1']\n";
  CheckRefused("extends = 'ev6x'\nregisters = 64\n", "mine.toml:2: 'registers' is not a known key");
  CheckRefused("extends = 'ev7x'\n", "mine.toml:1: 'extends' is wrong");
  CheckRefused("extends = 'mine.toml'\n", "goes round in a circle");
  CheckRefused("extends = ev6x\n", "mine.toml:1:");
  CheckRefused("name = ''\nextends = 'ev6x'\n", "mine.toml:1: 'name' is empty");
  CheckRefused("", "'code' is missing");
  CheckRefused("code = []", "'code' must be");
  CheckRefused("code = ['armv7', 'vliw']", "'code' must be");
  CheckRefused("extends = 'ev6x'\n[vectors]\nregisters = 64\n", "mine.toml:2: 'source' is missing");
  CheckRefused("extends = 'ev6x'\n[vectors]\nbits = 384\nsource = 'paper'\n",
               "mine.toml:3: 'bits' must be 128,");
  CheckRefused(CostFile(fine + "latency = 0"),
               "mine.toml:6: 'latency' must be a whole number from 1");
  CheckRefused(CostFile(fine + "latency = 1.5"), "mine.toml:6: 'latency'");
  CheckRefused(CostFile(fine + "latency = '2'"), "mine.toml:6: 'latency'");
  CheckRefused(CostFile(fine), "mine.toml:2: 'latency' is missing");
  CheckRefused(CostFile(fine + "latency = 1", "mul"),
               "mine.toml:3: 'operations' names mul, which is no");
  CheckRefused(CostFile("class = 'fpu'"), "mine.toml:4: 'class' must be");
  CheckRefused(CostFile("class = 'alu'\nuses = ['slot4']"), "mine.toml:5: 'uses' names slot4");
  CheckRefused(CostFile("class = 'alu'\nuses = ['slot1', 'slot1']"), "twice at once");
}

}  // namespace
}  // namespace slotbench::model::testing
