// Tiny loops whose cycles can be worked out by hand.

#include "cycle_model/estimate.h"

#include "cycle_model/checker.h"
#include "cycle_model/testing.h"

namespace slotbench::model::testing {
namespace {

const Machine& Ev6x() {
  static const Machine kMachine = Shipped("ev6x");
  return kMachine;
}

// out[i] = a[i] + b[i], 100 times.
BlockWriter AddLoop() {
  BlockWriter loop(100, 1);
  const ValueId a = loop.Add("load");
  const ValueId b = loop.Add("load");
  loop.Add("store", {loop.Add("add", {a, b})});
  return loop;
}

double Cycles(const Profile& profile, Policy policy = Policy::kPipelined,
              const Machine& machine = Ev6x()) {
  return *EstimateCycles(profile, machine, policy).cycles;
}

Schedule ScheduleOf(BlockWriter& loop) {
  return ScheduleBlock(loop.block(), BuildGraph(loop.block(), Ev6x()), Ev6x(), Policy::kPipelined);
}

TEST_CASE("the formula on ev6x is the paper's") {
  for (const auto [mem, alu] : std::vector<std::pair<int, int>>{{5, 1}, {2, 10}, {3, 6}}) {
    BlockWriter loop(1, 1);
    for (int i = 0; i < mem; ++i) loop.Add(i % 2 == 0 ? "load" : "permute");
    for (int i = 0; i < alu; ++i) loop.Add("add");
    CHECK(EstimateCycles(loop.profile(), Ev6x(), Policy::kPipelined).formula ==
          std::max<double>(mem, (mem + alu) / 3.0));
  }
}

TEST_CASE("the multipliers are in the bound but not in the formula") {
  BlockWriter loop(1, 1);
  for (int i = 0; i < 6; ++i) loop.Add("multiply");
  const Profile profile = loop.profile();
  const Estimate estimate = EstimateCycles(profile, Ev6x(), Policy::kPipelined);
  CHECK(estimate.formula == 2);
  CHECK(estimate.bound == 3);
  CHECK(estimate.bottleneck == "multiplier1+multiplier2");
}

TEST_CASE("in order, each iteration waits out its latencies") {
  // Loads in cycles 0 and 1, the add in 5 and the store in 7.
  CHECK(Cycles(AddLoop().profile(), Policy::kInOrder) == 100 * 8);
}

TEST_CASE("pipelined, the same loop reaches its resource bound") {
  BlockWriter loop = AddLoop();
  const Schedule schedule = ScheduleOf(loop);
  CHECK(schedule.interval == 3);
  CHECK(Cycles(loop.profile()) == 99 * 3 + schedule.length);
}

TEST_CASE("a chain carried from one iteration to the next sets the interval") {
  BlockWriter loop(100, 1);
  const ValueId state = loop.NewValue();
  const ValueId next = loop.Add("add", {loop.Add("multiply", {state}), loop.Add("load")});
  loop.block().carried = {{state, next}};
  CHECK(ScheduleOf(loop).interval == 4 + 2);

  // Two states that take turns halve it.
  const ValueId other = loop.NewValue();
  loop.block().carried = {{state, other}, {other, next}};
  CHECK(ScheduleOf(loop).interval == 3);
}

TEST_CASE("a load that may read the last iteration's store waits for it") {
  BlockWriter loop = AddLoop();
  loop.block().instructions[0].after = {{3, 1}};
  CHECK(ScheduleOf(loop).interval == 4 + 2 + 1);
}

TEST_CASE("values beyond the registers are spilled, and that is charged") {
  BlockWriter block(1, 1);
  std::vector<ValueId> values(40);
  for (ValueId& value : values) value = block.Add("load");
  // Every value is read twice, far apart, so no order keeps fewer alive.
  ValueId sum = block.Add("load");
  for (int round = 0; round < 2; ++round) {
    for (const ValueId value : values) sum = block.Add("add", {sum, value});
  }
  const Schedule schedule = ScheduleOf(block);
  CHECK(schedule.registers <= 32);
  CHECK(schedule.graph.nodes.size() >= block.block().instructions.size() + 2 * 9);
}

TEST_CASE("an access that is now and then misaligned stalls only then") {
  BlockWriter loop = AddLoop();
  const double aligned = Cycles(loop.profile());
  loop.block().instructions[0].alignments = {10, 90};
  CHECK(Cycles(loop.profile()) == aligned + 10);
}

TEST_CASE("DMA overlaps with computing, and a reread of written data does not fit") {
  Profile profile = AddLoop().profile();
  profile.reuse = {{.kilobytes = 127, .reads = 9999, .rereads = 9999},
                   {.kilobytes = 500, .reads = 200, .write_backs = 100}};
  const Estimate estimate = EstimateCycles(profile, Ev6x(), Policy::kPipelined);
  CHECK(*estimate.cycles == 300 * 64 / 16);
  CHECK(estimate.bottleneck == "DMA");
  CHECK(estimate.memory.fits == true);
  profile.reuse[0].kilobytes = 128;
  CHECK(EstimateCycles(profile, Ev6x(), Policy::kPipelined).memory.fits == false);
}

TEST_CASE("the Cortex-A8 issues in pairs, waits 20 cycles for NEON, and stalls on misses") {
  const auto block = [](const std::vector<std::tuple<std::string, ValueId, ValueId>>& code) {
    BlockWriter writer(1, 1);
    for (const auto& [operation, read, written] : code) {
      writer.Add(operation, {read});
      writer.last().writes = {written};
    }
    writer.block().vectors.clear();
    return writer.block();
  };
  const Machine a8 = Shipped("cortex-a8");
  Profile profile{
      .blocks = {block({{"core.integer", 0, 1}, {"core.integer", 0, 2}, {"vmov.32 rd", 40, 3}})},
      .machine_code = true,
      .reuse = {}};
  CHECK(Cycles(profile, Policy::kPipelined, a8) == 2);

  profile.blocks.push_back(block({{"core.integer", 3, 4}}));
  profile.blocks[1].predecessors = {{0, 1}};
  CHECK(Cycles(profile, Policy::kPipelined, a8) == 1 + 20 + 1);

  profile.reuse = {{.kilobytes = 40, .reads = 1}, {.kilobytes = 300, .reads = 1}};
  CHECK(Cycles(profile, Policy::kPipelined, a8) == 22 + 2 * 8 + 60);
}

TEST_CASE("the checker rejects each kind of illegal schedule") {
  BlockWriter loop = AddLoop();
  const Graph graph = BuildGraph(loop.block(), Ev6x());
  const Schedule legal = ScheduleOf(loop);
  REQUIRE_FALSE(FindFault(legal, graph, Ev6x()));
  const auto expect = [&](const std::string& fault, const auto& spoil) {
    Schedule schedule = legal;
    Machine machine = Ev6x();
    spoil(schedule, machine);
    const std::string found = FindFault(schedule, graph, machine).value_or("nothing");
    CHECK_MESSAGE(found.find(fault) != std::string::npos, found);
  };
  expect("not ready", [](Schedule& s, Machine&) { s.cycles[2] = s.cycles[1] + 3; });
  expect("slot3 busy", [](Schedule& s, Machine&) { s.interval = 2; });
  expect("cannot run it", [](Schedule& s, Machine&) { s.resources[0] = {0}; });
  expect("registers", [](Schedule&, Machine& m) { m.registers = 1; });
  expect("length", [](Schedule& s, Machine&) { --s.length; });
  expect("other operands", [](Schedule& s, Machine&) { s.graph.nodes[2].inputs.pop_back(); });
  expect("missing", [](Schedule& s, Machine&) { s.graph.nodes.pop_back(); });
}

TEST_CASE("only assumed costs are scaled") {
  const Machine doubled = ScaleAssumed(Ev6x(), 2);
  CHECK(doubled.Expand("load")[0]->latency == 8);
  CHECK(doubled.Expand("load")[0]->Occupancy() == 1);
  CHECK(doubled.Expand("load.misaligned")[0]->Occupancy() == 4);
  CHECK(doubled.Expand("accumulate")[0]->latency == 2);
  CHECK(ScaleAssumed(Ev6x(), 0.5).Expand("permute")[0]->latency == 2);
}

}  // namespace
}  // namespace slotbench::model::testing
