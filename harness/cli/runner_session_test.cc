// What the command makes of a runner that says what no runner should.

#include "harness/cli/runner_session.h"

#include "harness/probes/command.h"

namespace slotbench::cli {
namespace {

// Its runner sends these messages, and then says that it is done.
Target Saying(std::vector<std::string> messages) {
  messages.emplace_back(R"({"event":"done"})");
  Target target;
  target.launch = [messages](const Target&, std::string_view, double, const LineReader& on_line) {
    for (const std::string& message : messages) on_line("@slotbench " + message);
    return std::nullopt;
  };
  return target;
}

Outcome OutcomeAfter(const std::string& message) {
  const Target target =
      Saying({R"({"event":"variant","variant":"a"})", message, R"({"event":"exact"})"});
  return RunVariants(target, "", {"a"}, 1).at("a");
}

std::string ProfileWith(const std::string& block) {
  return R"({"event":"profile","blocks":[{"count":2,"entries":1,)" + block + "}]}";
}

TEST_CASE("a number that nothing could be made of fails its variant") {
  CHECK(OutcomeAfter(R"({"event":"timing","cycles":5})").verdict == Verdict::kExact);
  CHECK(OutcomeAfter(ProfileWith(R"("vectors":[[0,1]])")).verdict == Verdict::kExact);
  for (const std::string& message : std::vector<std::string>{
           R"({"event":"timing","cycles":0})",
           R"({"event":"timing","seconds":1e300,"hertz":1e300})",
           R"({"event":"timing","cycles":5,"core":1e30})",
           R"({"event":"declared","width":1e30,"params":{},"unit":"","units":1})",
           R"({"event":"pmu","count":)" + std::string(99999, '[') + std::string(99999, ']') + "}",
           ProfileWith(R"("instructions":[{"after":[{"instruction":1,"distance":1}]}])"),
           ProfileWith(R"("instructions":[{"after":[{"instruction":0,"distance":0}]}])"),
           ProfileWith(R"("instructions":[{"after":[{"instruction":0,"distance":99999999}]}])"),
           ProfileWith(R"("instructions":[{"alignments":[0,0,0,0,0,0,0,0,0]}])"),
           ProfileWith(R"("vectors":[[0,-1]])"), ProfileWith(R"("bystanders":2147483647)"),
           ProfileWith(R"("predecessors":[[1,1]])")}) {
    INFO(message.substr(0, 150));
    const Outcome outcome = OutcomeAfter(message);
    CHECK(outcome.verdict == Verdict::kFailed);
    CHECK(outcome.reason.starts_with("sent a damaged message: "));
  }
}

TEST_CASE("a variant that the runner never mentions has failed") {
  const std::string other = R"({"event":"variant","variant":"b"})";
  CHECK(RunVariants(Saying({other}), "", {"a"}, 1).at("a").verdict == Verdict::kFailed);
  CHECK(RunVariants(Saying({other, "{"}), "", {"a"}, 1).at("a").verdict == Verdict::kFailed);
}

TEST_CASE("a parameter with no step makes its target unavailable") {
  const Target target = Saying({R"({"event":"kernel","name":"k","needs_pair":false,"variants":[],
      "parameters":[{"name":"p","value":1,"least":0,"most":2,"step":0}]})"});
  CHECK(testing::Has(AskCatalogue(target).unavailable, "step"));
}

}  // namespace
}  // namespace slotbench::cli
