// Generated kernels on generated machines. EstimateCycles replays every schedule through the
// checker.

#include <algorithm>
#include <random>

#include "cycle_model/estimate.h"
#include "cycle_model/testing.h"

namespace slotbench::model::testing {
namespace {

const std::vector<std::string> kOperations{"load",    "store",  "add",           "multiply",
                                           "permute", "reduce", "scalar.integer"};

class Generator {
 public:
  explicit Generator(uint32_t seed) : random_(seed) {}

  Machine MakeMachine() {
    Machine machine;
    const int slots = Between(1, 4);
    const int units = Between(1, 3);
    machine.resources.assign(slots + units, "resource");
    machine.vector_slots = (1U << slots) - 1;
    machine.registers = Between(8, 32);
    machine.alignment = 1 << Between(0, 6);
    machine.memory = {{"store", Between(1, 256), 1.0 * Between(0, 9), 1.0 * Between(0, 32)}};
    for (const char* name :
         {"load", "store", "*.misaligned", "add", "multiply", "permute", "scalar.*"}) {
      Cost& cost = machine.costs.emplace_back();
      cost.operations = {name};
      cost.op_class = static_cast<OpClass>(Between(0, 3));
      cost.latency = Between(1, 7);
      cost.repeat = Between(1, 6) == 1 ? 2 : 1;
      const auto cycles = [&] { return Between(1, 5) == 1 ? Between(2, 4) : 1; };
      if (Between(0, 5) > 0)
        cost.uses.push_back({static_cast<ResourceSet>(Between(1, (1 << slots) - 1)), cycles()});
      if (cost.uses.empty() || Between(0, 2) == 0) {
        cost.uses.push_back(
            {static_cast<ResourceSet>(Between(1, (1 << units) - 1)) << slots, cycles()});
      }
    }
    machine.costs.push_back(
        {.operations = {"reduce"}, .expands_to = {"add", "permute", "add"}, .uses = {}});
    return machine;
  }

  Profile MakeProfile() {
    Profile profile;
    profile.machine_code = Between(0, 5) == 0;
    for (int blocks = Between(1, 3); blocks > 0; --blocks) profile.blocks.push_back(MakeBlock());
    for (Block& block : profile.blocks) {
      if (profile.machine_code) block.vectors.clear();
    }
    profile.reuse = {
        {.kilobytes = Between(0, 300), .reads = static_cast<uint64_t>(Between(0, 500))}};
    return profile;
  }

 private:
  int Between(int least, int most) {
    return least + static_cast<int>(random_() % (most - least + 1));
  }

  Block MakeBlock() {
    const int count = Between(1, 300);
    BlockWriter writer(count, Between(0, 2) == 0 ? count : Between(1, (count + 3) / 4));
    std::vector<ValueId> values(Between(1, 12));
    for (ValueId& value : values) value = writer.NewValue();
    const int inputs = static_cast<int>(values.size());
    const int reach = Between(2, 40);
    const auto recent = [&] {
      return values.end()[-Between(1, std::min(reach, static_cast<int>(values.size())))];
    };
    const int size = Between(1, 60);
    for (int i = 0; i < size; ++i) {
      const std::string& operation = kOperations[random_() % kOperations.size()];
      std::vector<ValueId> reads(operation == "load" ? 0 : Between(1, 3));
      for (ValueId& read : reads) read = recent();
      if (const ValueId result = writer.Add(operation, reads); result >= 0)
        values.push_back(result);
      if (operation != "load" && operation != "store") continue;
      const auto odd = static_cast<uint64_t>(Between(0, 1) == 0 ? 0 : Between(0, count));
      writer.last().alignments = {odd, 0, 0, 0, 0, 0, 0, count - odd};
      const int other = Between(0, size - 1);
      if (Between(0, 2) == 0) writer.last().after = {{other, Between(other < i ? 0 : 1, 2)}};
    }
    for (int input = 0; input < inputs; ++input) {
      if (Between(0, 1) == 0) writer.block().carried.emplace_back(values[input], recent());
    }
    return writer.block();
  }

  std::mt19937 random_;
};

TEST_CASE("formula <= bound <= cycles, and pipelining never loses") {
  int spilled = 0;
  int overlapped = 0;
  for (uint32_t seed = 0; seed < 100; ++seed) {
    INFO("seed ", seed);
    Generator generator(seed);
    const Machine machine = generator.MakeMachine();
    const Profile profile = generator.MakeProfile();
    const Estimate pipelined = EstimateCycles(profile, machine, Policy::kPipelined);
    const Estimate in_order = EstimateCycles(profile, machine, Policy::kInOrder);
    CHECK(pipelined.formula <= pipelined.bound);
    CHECK(pipelined.bound <= *pipelined.cycles);
    CHECK(in_order.bound <= *in_order.cycles);
    for (size_t i = 0; i < profile.blocks.size(); ++i) {
      const Schedule& schedule = *pipelined.blocks[i].schedule;
      CHECK(schedule.Cycles(profile.blocks[i]) <=
            in_order.blocks[i].schedule->Cycles(profile.blocks[i]));
      spilled += static_cast<int>(
          std::ranges::count(schedule.graph.nodes, Node::Kind::kSpill, &Node::kind) > 0);
      overlapped += static_cast<int>(schedule.interval < in_order.blocks[i].schedule->interval);
    }
  }
  // The cases must reach the parts that can go wrong.
  CHECK(spilled > 5);
  CHECK(overlapped > 25);
}

}  // namespace
}  // namespace slotbench::model::testing
