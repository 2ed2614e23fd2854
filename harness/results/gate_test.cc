#include <fmt/core.h>

#include <set>

#include "harness/cli/files.h"
#include "harness/probes/command.h"
#include "harness/results/comparison_view.h"
#include "harness/results/timed_change.h"

namespace slotbench::results {
namespace {

using nlohmann::json;
using testing::Has;
using testing::kProbes;
using testing::Slotbench;
using testing::Temporary;

const json kCounted = json::parse(R"({
  "kernel": "blur", "variant": "tuned", "target": "ev6x", "isa": "VLIW512", "machine": "ev6x",
  "width": 8, "height": 8, "params": {"radius": 1}, "unit": "pixel", "exact": true,
  "cycles": 100, "cycles_source": "modelled", "bound": 90, "formula": 80, "instructions": 200,
  "ops": {"alu": 150, "shuffle": 50}, "bottleneck": "slot1+slot2+slot3", "machine_hash": "aa"})");

const json kTimed = json::parse(R"({
  "kernel": "blur", "variant": "tuned", "target": "host", "isa": "AVX2", "unit": "pixel",
  "exact": true, "cycles": 100, "cycles_source": "calibrated", "spread": 0.01, "samples": 25})");

// A null in `changes` removes its key.
json With(json row, const json& changes) {
  row.merge_patch(changes);
  return row;
}

std::string FileOf(const std::vector<json>& rows) {
  return json{{"format", 1}, {"results", rows}}.dump();
}

// The status, and then the text.
std::string Gate(const std::vector<json>& before, const std::vector<json>& after,
                 const std::string& rules = "") {
  cli::WriteFile(Temporary() / "rules.toml", rules);
  const Results old_run = ParseResults(FileOf(before), "old");
  const Results new_run = ParseResults(FileOf(after), "new");
  const Comparison comparison = Compare(old_run, new_run, Rules(Temporary() / "rules.toml"), 2);
  return fmt::format("status {}\n{}", static_cast<int>(comparison.Status()),
                     ComparisonText(comparison, false));
}

void CheckSays(const std::string& text, std::initializer_list<const char*> parts) {
  for (const std::string part : parts) CHECK_MESSAGE(Has(text, part), part, " is not in\n", text);
}

TEST_CASE("counted figures are gated at the threshold, and the cause is named") {
  CheckSays(Gate({kCounted}, {With(kCounted, {{"cycles", 101.9}})}), {"status 0", "1 same"});
  CheckSays(Gate({kCounted}, {With(kCounted, {{"cycles", 90}})}), {"status 0", "improved"});
  CheckSays(Gate({kCounted}, {With(kCounted, {{"instructions", 205}})}),
            {"status 1", "instructions"});
  const json slower{{"cycles", 102.1}, {"ops", {{"shuffle", 52}}}, {"bottleneck", "slot3"}};
  CheckSays(Gate({kCounted}, {With(kCounted, slower)}),
            {"status 1", "REGRESSED", "+2.1%", "shuffle +2.00 per pixel; slot3 is now the limit"});
  CheckSays(Gate({kCounted}, {With(kCounted, {{"machine_hash", "bb"}})}),
            {"status 0", "The machine file ev6x differs: aa, then bb."});
}

TEST_CASE("a row that vanishes or stops being exact fails, and a new one does not") {
  const json other = With(kCounted, {{"variant", "paper"}});
  const json bare =
      With(other, {{"cycles", {}}, {"instructions", {}}, {"machine", {}}, {"exact", {}}});
  CheckSays(Gate({kCounted}, {kCounted, other}), {"status 0", "1 new"});
  CheckSays(Gate({kCounted, other}, {kCounted}), {"status 1", "VANISHED"});
  CheckSays(Gate({other}, {With(bare, {{"not_applicable", "too wide"}})}),
            {"status 1", "too wide"});
  CheckSays(Gate({other}, {With(bare, {{"exact", false}})}), {"status 1", "1 broken."});
  CheckSays(Gate({other}, {With(bare, {{"error", "crashed"}})}), {"status 1", "1 broken."});
  CheckSays(Gate({other}, {With(other, {{"exact", {}}})}), {"status 1", "no longer checked"});
  CheckSays(Gate({other}, {With(other, {{"width", 9}})}), {"status 1", "another size"});
  CheckSays(Gate({other}, {With(other, {{"params", {{"added", 3}}}})}), {"status 0", "1 same"});
  CheckSays(Gate({}, {other}), {"status 2", "No row could be gated"});
}

TEST_CASE("rules set a row's threshold, and accept a change only up to its figure") {
  const json slower = With(kCounted, {{"cycles", 110}});
  CheckSays(Gate({kCounted}, {slower}, "[[rule]]\nkernel='b*'\nthreshold=11"), {"status 0"});
  CheckSays(Gate({kCounted}, {slower}, "[[rule]]\ntarget='host'\nthreshold=11"), {"status 1"});
  CheckSays(Gate({kCounted}, {slower}, "[[rule]]\naccept_cycles=110\nreason='safer'"),
            {"status 0", "accepted", "safer"});
  CheckSays(Gate({kCounted}, {slower}, "[[rule]]\naccept_cycles=109"), {"status 1"});
  CheckSays(Gate({kCounted, kTimed}, {kCounted}, "[[rule]]\naccept_removal=true"), {"status 0"});
  CHECK_THROWS_WITH(Gate({}, {}, "[[rule]]\ntreshold=3"), doctest::Contains("treshold"));
}

TEST_CASE("separate timings fail only if steady, far apart, and beside a variant that held") {
  const json control = With(kTimed, {{"variant", "reference"}});
  const auto gate = [&](const json& tuned, const json& beside) {
    return Gate({kTimed, control}, {With(kTimed, tuned), With(control, beside)});
  };
  const json twice{{"cycles", 200}};
  CheckSays(gate(twice, json::object()), {"status 1", "REGRESSED"});
  CheckSays(gate(twice, twice), {"status 2", "no variant beside it stayed the same"});
  CheckSays(gate({{"cycles", 120}}, json::object()), {"status 0", "inconclusive"});
  CheckSays(gate(With(twice, {{"spread", 0.2}}), json::object()), {"status 0", "a spread of 20%"});
  CheckSays(gate(With(twice, {{"samples", 3}}), json::object()), {"status 0", "only 3 samples"});
  CheckSays(gate(With(twice, {{"cpu", "other"}}), json::object()),
            {"status 0", "another processor"});
}

TEST_CASE("paired timings fail only if every round is slower") {
  std::vector<double> ratios(kPairedRounds, 1.03);
  CHECK(JudgePairs(ratios, 0.02).change == Change::kWorse);
  CHECK(JudgePairs(ratios, 0.05).change == Change::kSame);
  ratios[0] = 1.01;
  CHECK(JudgePairs(ratios, 0.02).change == Change::kInconclusive);
  CHECK(JudgePairs({9, 9, 9}, 0.02).change == Change::kInconclusive);
}

TEST_CASE("two suites are timed in turns") {
  // The same runner, told by its launcher to do its work ten times.
  const std::filesystem::path slow = Temporary() / "slow";
  create_directories(slow);
  create_directory_symlink(std::filesystem::path(SLOTBENCH_PROBES) / "host", slow / "host");
  json manifest = json::parse(cli::ReadFile(SLOTBENCH_PROBES "/manifest.json", 1 << 20));
  manifest["targets"][0]["launcher"] = {"env", "SLOTBENCH_PROBE_DAWDLES=1"};
  cli::WriteFile(slow / "manifest.json", manifest.dump());
  const testing::Result result =
      Slotbench("compare '" SLOTBENCH_PROBES "' slow --target host --kernel paced");
  CHECK(result.status == 1);
  CheckSays(result.out + result.err, {"REGRESSED", "slower in 12 and faster in 0 of 12"});
}

TEST_CASE("one more shuffle in a hot loop is caught, and put down to its slot" *
          doctest::skip(testing::Targets().size() == 1)) {
  const auto save = [](const std::string& kernel) {
    json rows = testing::Rows(kProbes + "--target ev6x,armv7 --set steps=256 --kernel " + kernel);
    for (json& row : rows) row["kernel"] = "sum";
    cli::WriteFile(Temporary() / kernel, FileOf(rows));
  };
  save("add_vectors");
  save("add_reversed");
  CHECK(Slotbench("compare add_vectors add_vectors --threshold 0").status == 0);
  const testing::Result result = Slotbench("compare add_vectors add_reversed");
  CHECK(result.status == 1);
  CheckSays(result.out, {"shuffle +256 per call, most on slot3; DMA is still the limit",
                         "shuffle +1024 per call; neon_mem is still the limit", "2 regressed"});
}

TEST_CASE("modelled cycles do not depend on the size of the environment" *
          doctest::skip(testing::Targets().size() == 1)) {
  std::set<double> cycles;
  for (const size_t length : {1, 17, 33, 49}) {
    setenv("SLOTBENCH_TEST_PADDING", std::string(length, 'x').c_str(), 1);
    const json row =
        testing::Rows("--target armv7 --kernel halfsample --variant tuned --size 64x4")[0];
    cycles.insert(row["cycles"].get<double>());
  }
  CHECK(cycles.size() == 1);
}

TEST_CASE("a file of format 1 opens whole, and a damaged or newer one is refused by name") {
  const Results results = ReadResults(SLOTBENCH_FIXTURES "/format-1.json");
  REQUIRE(results.rows.size() == 11);
  CHECK(results.input == "generated scene");
  CHECK(std::ranges::count_if(results.rows, &Row::is_peer) == 2);
  CHECK(std::ranges::count(results.rows, "calibrated", &Row::CyclesSource) == 4);
  CHECK(std::ranges::count(results.rows, "modelled", &Row::CyclesSource) == 4);
  CHECK(results.rows.front().case_info.params.at("block") == 23);

  const std::string whole = FileOf({kCounted});
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {whole.substr(0, 99), "bad.json is damaged"},
           {"", "bad.json is damaged"},
           {std::string(99999, '['), "nested too deeply"},
           {"[]", "bad.json is not a result file"},
           {R"({"format": 2, "results": []})", "bad.json is of format 2"},
           {FileOf({kCounted, With(kCounted, {{"cycles", "7"}})}), "damaged in row 2"},
           {FileOf({With(kCounted, {{"width", 1e30}})}), "1e+30 is not a whole number"},
           {FileOf({With(kCounted, {{"bound", -1}})}), "bound is negative"}}) {
    cli::WriteFile(Temporary() / "bad.json", text);
    const testing::Result result = Slotbench("compare bad.json bad.json");
    CHECK(result.status == 2);
    CHECK_MESSAGE(Has(result.err, cause), result.err);
  }
}

}  // namespace
}  // namespace slotbench::results
