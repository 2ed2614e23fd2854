// The counts of the loops in tiny_kernels.cc, worked out on paper.

#include "harness/cli/files.h"
#include "harness/probes/command.h"

namespace slotbench::testing {
namespace {

struct Counts {
  double mem;
  double shuffle;
  double alu;
  double scalar;
  double formula;
  double interval;
};

nlohmann::json Row(const std::string& kernel, const std::string& target, int steps,
                   int status = 0) {
  // Memory is left out, so that the cycles are those of the schedule.
  cli::WriteFile(
      Temporary() / "bare.toml",
      "memory = []\nextends = '" + std::string(target == "ev6x" ? "ev6x" : "cortex-a8") + "'\n");
  return Rows("--machine bare.toml" + kProbes + "--kernel " + kernel + " --target " + target +
                  " --set steps=" + std::to_string(steps),
              status)[0];
}

// The difference between two lengths leaves out what a call costs once.
void CheckPerStep(const std::string& kernel, const std::string& target, Counts wanted) {
  INFO(kernel);
  const auto shorter = Row(kernel, target, 100);
  const auto longer = Row(kernel, target, 400);
  const auto per_step = [&](const char* path) {
    const nlohmann::json::json_pointer field(path);
    return (longer.at(field).get<double>() - shorter.at(field).get<double>()) / 300;
  };
  CHECK(per_step("/ops/mem") == wanted.mem);
  CHECK(per_step("/ops/shuffle") == wanted.shuffle);
  CHECK(per_step("/ops/alu") == wanted.alu);
  CHECK(per_step("/ops/scalar") == wanted.scalar);
  CHECK(per_step("/instructions") == wanted.mem + wanted.shuffle + wanted.alu + wanted.scalar);
  CHECK(per_step("/formula") == wanted.formula);
  CHECK(per_step("/cycles") == wanted.interval);
}

TEST_CASE("two loads, an add and a store; an address for each of three arrays") {
  CheckPerStep("add_vectors", "ev6x",
               {.mem = 3, .shuffle = 0, .alu = 1, .scalar = 3, .formula = 3, .interval = 3});
  const auto row = Row("add_vectors", "ev6x", 100);
  CHECK(row["ops"]["mem"] == 300);
  CHECK(row["ops"]["alu"] == 100);
}

TEST_CASE("an odd address, a widening, a multiply and a reduction; the factor is hoisted") {
  // mem: 2 for the load and 1 for the store. shuffle: 1 + 4. alu: 1 + 5.
  CheckPerStep("scale_and_reduce", "ev6x",
               {.mem = 3, .shuffle = 5, .alu = 6, .scalar = 2, .formula = 8, .interval = 8});
  CHECK(Row("scale_and_reduce", "ev6x", 100)["bottleneck"] == "slot3");
}

TEST_CASE("plain C++ is charged to the scalar slot") {
  // For each of 64 bytes: two loads, a multiply, an exclusive or, a store, and three addresses.
  CheckPerStep(
      "plain_code", "ev6x",
      {.mem = 0, .shuffle = 0, .alu = 0, .scalar = 64 * 8, .formula = 0, .interval = 64 * 8});
  CHECK(Row("plain_code", "ev6x", 100)["bottleneck"] == "scalar");
}

TEST_CASE("memcpy costs by its length") {
  CheckPerStep("copy_bytes", "ev6x",
               {.mem = 2, .shuffle = 0, .alu = 0, .scalar = 2, .formula = 2, .interval = 2});
}

TEST_CASE("work cannot hide in code that the model does not see") {
  const auto direct = Row("call_library", "ev6x", 1, 2);
  CHECK(Has(direct["error"], "no cost for 'call to cbrt'"));
  CHECK_FALSE(direct.contains("bound"));
  CHECK(Has(Row("call_through_pointer", "ev6x", 1, 2)["error"], "no cost for 'call to a function"));
}

TEST_CASE("QEMU's count of a loop in assembly") {
  // Four iterations to a step. The load and the store take 2 issue cycles each and the permute 1.
  // In order, each waits for the one before: 2 + 2 + 7 + 3 cycles, and the store's own 2.
  CheckPerStep("known_instructions", "armv7",
               {.mem = 8, .shuffle = 4, .alu = 8, .scalar = 8, .formula = 20, .interval = 64});
}

TEST_CASE("counts repeat exactly") {
  const std::string job = "--kernel stereo_sad --variant tuned --size 70x30 --target armv7,ev6x";
  CHECK(Rows(job) == Rows(job));
}

TEST_CASE("the kernels keep to their instruction budgets on armv7") {
  const auto instructions = [](const std::string& kernel, const std::string& variant) -> double {
    return Rows("--target armv7 --kernel " + kernel + " --variant " + variant)[0]["instructions"];
  };
  CHECK(instructions("halfsample", "tuned") <= 0.17);
  CHECK(instructions("twothirdsample", "tuned") <= 0.7);
  CHECK(instructions("binary_tests", "tuned") <= instructions("binary_tests", "paper") / 4);
}

}  // namespace
}  // namespace slotbench::testing
