// armv7-bare on QEMU's boards, with semihosting and with only a UART.

#include <fmt/core.h>

#include <regex>

#include "harness/cli/files.h"
#include "harness/cli/process.h"
#include "harness/probes/command.h"

namespace slotbench::testing {
namespace {

const std::string kBareProbes = " --suite '" SLOTBENCH_BARE_PROBES "' ";
const std::string kVirtMemory = "[memory]\naddress = 0x40200000\nmegabytes = 16\n";
const std::string kVirtUart = "[uart]\nkind = 'pl011'\naddress = 0x09000000\n";

// With -icount, the PMU counts 2^shift for each instruction.
std::string VirtBoard(int shift) {
  const std::string name = fmt::format("virt{}.toml", shift);
  cli::WriteFile(Temporary() / name,
                 fmt::format("qemu = ['-M', 'virt', '-cpu', 'cortex-a7', '-m', '18', '-icount', "
                             "'shift={}']\n{}{}",
                             shift, kVirtMemory, kVirtUart));
  return " --board " + name + ' ';
}

// Boots an image as a real board would, with no semihosting, and returns what its UART printed.
std::string Boot(const std::string& board, const std::string& options,
                 std::vector<std::string> qemu) {
  cli::WriteFile(Temporary() / "mock.toml", board);
  const Result made = Slotbench("boot-image --board mock.toml -o boot.img " + options);
  REQUIRE_MESSAGE(made.status == 0, made.err);
  qemu.insert(qemu.begin(),
              {"qemu-system-arm", "-nodefaults", "-display", "none", "-serial", "stdio", "-device",
               "loader,addr=0x40200000,cpu-num=0,file=" + (Temporary() / "boot.img").string()});
  struct Stopped {};
  std::string log;
  CHECK_THROWS_AS(cli::RunProcess(qemu, "", 60,
                                  [&](std::string_view line) {
                                    log.append(line) += '\n';
                                    if (line.starts_with("slotbench has stopped")) throw Stopped();
                                    return true;
                                  }),
                  Stopped);
  return log;
}

// Four counts to an instruction pass for cycles.
std::string BootOnVirt(const std::string& options, const std::string& shift = "shift=2") {
  return Boot(kVirtMemory + kVirtUart, options,
              {"-M", "virt", "-cpu", "cortex-a7", "-icount", shift});
}

nlohmann::json LogRows(const std::string& log, int status, const std::string& options = "") {
  cli::WriteFile(Temporary() / "uart.log", log);
  const Result result = Slotbench("read-log uart.log --json log.json " + options);
  INFO(result.out, result.err);
  REQUIRE(result.status == status);
  return nlohmann::json::parse(cli::ReadFile(Temporary() / "log.json", 1 << 20))["results"];
}

TEST_CASE("the built-in kernels are exact with no operating system") {
  const Result result = Slotbench("check --target armv7-bare --variant tuned --cases 3");
  INFO(result.out, result.err);
  CHECK(result.status == 0);
}

TEST_CASE("the PMU's count is the plugin's, also when it overflows, and is not called cycles") {
  const std::string job = "--kernel column_sum --variant tuned --size 320x200";
  const auto row = Rows("--board virt " + job)[0];
  const double instructions = row["instructions"];
  CHECK(row["pmu_count"].get<double>() == doctest::Approx(instructions).epsilon(0.01));
  CHECK(row["cycles_source"] == "modelled");
  REQUIRE(1024 * instructions * 320 * 200 > 0x1p32);
  CHECK(Rows(VirtBoard(10) + job)[0]["pmu_count"].get<double>() ==
        doctest::Approx(1024 * instructions).epsilon(0.01));
}

TEST_CASE("VGA fits in 16 MB, and what does not fit says so") {
  const Result vga = Slotbench(
      "check --kernel stereo_sad,twothirdsample --variant tuned --size 640x480 "
      "--set disparities=16,block=9 --cases 1" +
      VirtBoard(0));
  CHECK_MESSAGE(vga.status == 0, vga.out);
  CHECK(Has(Rows("--kernel sad --variant tuned --size 2000x1500" + VirtBoard(0), 3)[0]["error"],
            "memory"));
}

TEST_CASE("a fault gives its address, and the other variants go on") {
  const Result result = Slotbench(
      "check --kernel invert --variant reads-after,reads-before,aborts,"
      "writes-to-null,traps,recurses,good" +
      kBareProbes + "--board virt");
  INFO(result.out, result.err);
  CHECK(result.status == 3);
  for (const char* line :
       {R"(reads-after .*data abort at address 0xe\w{4}000, pc 0xe)",
        R"(reads-before .*data abort at address 0xe\w{4}fff)", R"(aborts .*crashed \(Aborted\))",
        "writes-to-null .*data abort at address 0x00000008", "traps .*undefined instruction",
        "recurses .*data abort at address 0xeff0", "good .*exact in 100 cases"}) {
    CHECK_MESSAGE(std::regex_search(result.out, std::regex(line)), line);
  }
}

TEST_CASE("a captured log gives measured rows, however the terminal saved it") {
  const std::string log =
      BootOnVirt("--kernel sad,halfsample --variant reference,tuned --size 96x40");
  const auto rows = LogRows(log, 0);
  REQUIRE(rows.size() == 4);
  for (const auto& row : rows) {
    CHECK(row["cycles_source"] == "measured");
    CHECK(row["cpu"] == "Cortex-A7");
    CHECK(row["machine"] == "cortex-a7");
    CHECK(row["modelled_cycles"] > 0);
    CHECK(row["cycles"].get<double>() ==
          doctest::Approx(4 * row["instructions"].get<double>()).scale(0).epsilon(0.1));
  }
  const auto replaced = [&](const char* pattern, const char* by) {
    return std::regex_replace(log, std::regex(pattern), by);
  };
  const std::string noise("\0\xFF\x1B[2JU-Boot 2022.04\r\n=> go 0x82000000\r", 41);
  const std::string earlier_boot = log.substr(0, log.size() / 2);
  CHECK(LogRows(noise + earlier_boot + noise + replaced("\r\n", "\r") + noise, 0) == rows);
  CHECK(LogRows(replaced("\r\n", "\x1B[0m \n[12:00:01] "), 0) == rows);

  SUBCASE("damage fails only its own kernel") {
    const size_t digit = log.find("\"cycles\":") + 9;
    const size_t line = log.rfind('@', digit);
    for (const std::string& damaged : {std::string(log).erase(digit, 1),
                                       std::string(log).erase(line, log.find('\n', line) - line)}) {
      const auto kept = LogRows(damaged, 3);
      CHECK(Has(kept[0]["error"], "the log is damaged at line"));
      CHECK(Has(kept[1]["error"], "the log is damaged at line"));
      CHECK(kept[2] == rows[2]);
    }
    const auto cut = LogRows(log.substr(0, log.size() * 3 / 4), 3);
    CHECK(cut[1] == rows[1]);
    CHECK_FALSE(cut[3].contains("cycles"));
  }
  SUBCASE("other code is not modelled in its place") {
    CHECK_FALSE(LogRows(log, 0, kBareProbes)[0].contains("modelled_cycles"));
  }
}

TEST_CASE("a counter of instructions is refused on a board that claims to be real") {
  const std::string log = BootOnVirt("--kernel sad --variant tuned --size 8x8", "shift=0");
  CHECK(Has(LogRows(log, 3)[0]["error"], "the PMU does not count cycles"));
}

TEST_CASE("a 16550, the board's own writes and a fault all reach the log") {
  const std::string log = Boot(kVirtMemory +
                                   "[uart]\nkind = '16550'\naddress = 0x01C28000\n"
                                   "[[write]]\naddress = 0x01C28000\nvalue = 0x21\n",
                               kBareProbes + "--kernel invert --variant writes-to-null --size 8x8",
                               {"-M", "cubieboard", "-m", "512"});
  CHECK(log.starts_with('!'));
  CHECK(Has(LogRows(log, 3, kBareProbes)[0]["error"], "data abort at address 0x00000008"));
}

TEST_CASE("the BeagleBone's image builds, and mistakes are named") {
  CHECK(Slotbench("boot-image --board beaglebone -o bone.img").status == 0);
  CHECK(file_size(Temporary() / "bone.img") > 2 * 640 * 480);
  const auto check_refused = [](const std::string& arguments, const std::string& message) {
    const Result result = Slotbench(arguments);
    CHECK(result.status == 2);
    CHECK_MESSAGE(Has(result.err, message), result.err);
  };
  check_refused("run --board beaglebone", "use boot-image and read-log");
  check_refused("run --board virt --target host", "--board needs --target armv7-bare");
  check_refused("read-log bone.img", "lacks the start of a run");
  cli::WriteFile(Temporary() / "odd.toml",
                 "[memory]\naddress = 0x40200100\nmegabytes = 16\n" + kVirtUart);
  check_refused("boot-image --board odd.toml -o odd.img",
                "odd.toml:2: 'address' must be a multiple");
}

}  // namespace
}  // namespace slotbench::testing
