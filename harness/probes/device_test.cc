// --device, against the Dropbear of mock_board.h.

#include <fmt/core.h>

#include "harness/cli/device.h"
#include "harness/cli/errors.h"
#include "harness/cli/files.h"
#include "harness/probes/command.h"
#include "harness/probes/mock_board.h"

namespace slotbench::testing {
namespace {

const std::string kTwoKernels = kProbes + "--kernel invert,promises --size 9x4 --variant ";

TEST_CASE("a URL and options become words of ssh that mean only what they say") {
  using Words = std::vector<std::string>;
  CHECK(cli::SshCommand({"ssh://bone", {}, ""}) == Words{"ssh", "-T", "--", "bone"});
  CHECK(cli::SshCommand({"ssh://me@[fe80::1%usb0]:22/", {"-4", "A=b c", "-i", "k=1"}, ""}) ==
        Words{"ssh", "-l", "me", "-p", "22", "-4", "-o", "A=b c", "-i", "k=1", "-T", "--",
              "fe80::1%usb0"});
  for (const char* url : {"bone", "ssh://", "ssh://-oProxyCommand=x", "ssh://-l@bone", "ssh://a;b",
                          "ssh://$(a)@bone", "ssh://a b", "ssh://bone:0", "ssh://bone:65536",
                          "ssh://bone/tmp", "ssh://me:secret@bone", "ssh://bone\n"}) {
    CAPTURE(url);
    CHECK_THROWS_AS(cli::SshCommand({url, {}, ""}), cli::UsageError);
  }
  CHECK_THROWS_AS(cli::SshCommand({"ssh://bone", {"-i"}, ""}), cli::UsageError);
}

TEST_CASE("a run on a device is measured, says where, and leaves nothing there") {
  const MockBoard board;
  const auto rows = Rows(board.Options() + kTwoKernels + "aborts,last-pixel,good,tuned", 1);
  REQUIRE(rows.size() == 4);
  CHECK(rows[0]["exact"] == false);
  CHECK(rows[1]["error"] == "crashed (signal ABRT)");
  for (const auto& row : {rows[2], rows[3]}) {
    CHECK(row["exact"] == true);
    CHECK(Has(row["device"], "ssh://tester@127.0.0.1"));
    CHECK(row["cycles"] > 0);
    CHECK(row["spread"] >= 0);
    CHECK(row["core"] >= 0);
  }
  CHECK(board.BecomesClean());
  CHECK(Has(Slotbench("check" + board.Options() + kTwoKernels + "good").out, "exact in 100 cases"));
}

TEST_CASE("a study costs its kernels on the device" *
          doctest::skip(!std::filesystem::exists(SLOTBENCH_COMMAND "-study"))) {
  const MockBoard board;
  const Result result = Slotbench("study energy --quick --power 1.5 " + board.Options());
  INFO(result.out, result.err);
  CHECK(result.status == 0);
  CHECK(Has(result.out, "  ssh://tester@127.0.0.1"));
  CHECK(board.BecomesClean());
}

TEST_CASE("--device-dir is a name, whatever is in it") {
  const MockBoard board;
  const std::string name = "-it's $(touch made) `touch made`; x";
  const std::string run =
      "run" + board.Options() + kTwoKernels + "good --device-dir=" + cli::ShellWord(name);
  const Result missing = Slotbench(run);
  CHECK(missing.status == 3);
  CHECK(Has(missing.err, "cannot make ./" + name));
  create_directory(board.folder() / name);
  CHECK(Slotbench(run).status == 0);
  CHECK(is_empty(board.folder() / name));
  CHECK_FALSE(exists(board.folder() / "made"));
}

TEST_CASE("a refused connection, an unknown host key and a changed one are named") {
  const MockBoard board;
  const auto check_fails = [](const std::string& options, const std::string& message) {
    const Result result = Slotbench("run" + options + kTwoKernels + "good");
    CHECK(result.status == 3);
    CHECK_MESSAGE(Has(result.err, message), result.err);
  };
  const ClosedPort closed;
  check_fails(board.Options(closed.number()), "Connection refused");
  const std::string other_key = cli::ReadFile(board.folder() / "key.pub", 1000);
  for (const std::string& known : {std::string(), "board " + other_key}) {
    cli::WriteFile(board.folder() / "known_hosts", known);
    check_fails(board.Options(), "Host key verification failed");
  }
}

TEST_CASE("a dropped connection keeps the rows that were finished") {
  const MockBoard board;
  // The sessions are: the userland, the list, and then one for each kernel.
  board.Replace("session", R"(
    echo >>sessions
    [ $(wc -l <sessions) -lt 4 ] && exec sh -c "$SSH_ORIGINAL_COMMAND"
    sh -c "$SSH_ORIGINAL_COMMAND" | { head -n 20; sleep 0.2; kill -9 $PPID; })");
  const auto rows = Rows(board.Options() + kTwoKernels + "good,tuned,reference", 3);
  REQUIRE(rows.size() == 4);
  CHECK(rows[0]["cycles"] > 0);
  CHECK(rows[1]["cycles"] > 0);
  for (const auto& row : {rows[2], rows[3]}) CHECK(Has(row["error"], "the connection was lost"));
  CHECK(board.BecomesClean());
}

TEST_CASE("a hung runner is killed on the device, and the other rows go on") {
  const MockBoard board;
  const auto rows = Rows(board.Options() + kTwoKernels + "hangs,good,tuned --timeout 3", 3);
  REQUIRE(rows.size() == 3);
  CHECK(Has(rows[0]["error"], "hung"));
  CHECK(rows[1]["cycles"] > 0);
  CHECK(rows[2]["cycles"] > 0);
  CHECK(board.BecomesClean());
}

// QEMU stands in for the board's core, and shows the runner the board's /proc and /sys.
void CheckArmBoard(const std::string& target, const std::string& qemu, const std::string& part,
                   const std::string& machine) {
  if (!exists(std::filesystem::path(SLOTBENCH_BUILTIN) / target / "runner")) return;
  const MockBoard board;
  const std::filesystem::path cpufreq = board.folder() / "sys/devices/system/cpu/cpu0/cpufreq";
  create_directories(cpufreq);
  create_directories(board.folder() / "proc");
  cli::WriteFile(cpufreq / "scaling_governor", "userspace\n");
  cli::WriteFile(cpufreq / "scaling_cur_freq", "720000\n");
  cli::WriteFile(board.folder() / "proc/cpuinfo",
                 "processor\t: 0\nCPU implementer\t: 0x41\nCPU part\t: " + part + '\n');
  board.Replace("head", fmt::format(R"(case $3 in /proc/*) set -- $1 $2 '{}/{}/runner'; esac
                                       exec {} head "$@")",
                                    SLOTBENCH_BUILTIN, target, SLOTBENCH_BUSYBOX));
  board.Replace("chmod", fmt::format(R"(mv "$2" "$2.arm"
                                        echo "#!$HOME/bin/sh
                                              PATH='{}' exec {} -L $HOME $2.arm" >"$2"
                                        {} chmod 700 "$2" "$2.arm")",
                                     std::getenv("PATH"), qemu, SLOTBENCH_BUSYBOX));
  const std::string job = " --kernel halfsample --variant tuned --size 64x8";
  const auto row = Rows(board.Options() + "--core 0" + job)[0];
  INFO(row.dump());
  CHECK(row["target"] == target);
  CHECK(row["cycles_source"] == "calibrated");  // QEMU refuses perf_event_open.
  CHECK(row["governor"] == "userspace");
  CHECK(row["reported_hertz"] == 720e6);
  CHECK(row["machine"] == machine);
  CHECK(row["modelled_cycles"].get<double>() ==
        doctest::Approx(Rows("--target " + target + job)[0]["cycles"].get<double>())
            .scale(0)
            .epsilon(0.2));
}

TEST_CASE("an Arm userland gets its own runner, and its core's model beside the measurement") {
  CheckArmBoard("armv7", "qemu-arm", "0xc08", "cortex-a8");
  CheckArmBoard("aarch64", "qemu-aarch64", "0xd03", "cortex-a53");
}

}  // namespace
}  // namespace slotbench::testing
