#include "harness/cli/device.h"

#include <elf.h>
#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <random>
#include <regex>

#include "harness/cli/errors.h"
#include "harness/cli/files.h"

namespace slotbench::cli {
namespace {

// Each connection leaves nothing behind. Its standard input is the runner with the request after
// it, which does the runner no harm. Nothing more is sent, so when that input ends, the connection
// has gone, and a runner that is still there is killed.
constexpr std::string_view kRunScript = R"sh(
umask 077;
folder={parent}/{name};
mkdir "$folder" || {{ echo "cannot make $folder on the device; see --device-dir" >&2; exit 1; }};
trap 'rm -rf "$folder"' EXIT;
trap 'exit 1' HUP INT PIPE TERM;
head -c {all_bytes} >"$folder/runner" && tail -c {request_bytes} "$folder/runner" >"$folder/request" &&
  [ $(wc -c <"$folder/runner") -eq {all_bytes} ] && chmod 700 "$folder/runner" ||
  {{ echo "cannot store the runner in $folder on the device; see --device-dir" >&2; exit 1; }};
[ -x "$folder/runner" ] ||
  {{ echo "programs cannot run from $folder on the device; see --device-dir" >&2; exit 1; }};
ulimit -c 0;
exec 3<&0;
{launcher} "$folder/runner" <"$folder/request" & runner=$!;
{{ read -r nothing <&3; kill -9 $runner; }} >/dev/null 2>&1 & watcher=$!;
wait $runner; status=$?;
kill $watcher 2>/dev/null;
[ $status -le 128 ] || echo "crashed (signal $(kill -l $status))" >&2;
[ $status -eq 0 ]
)sh";

// The start of the shell's own program says what the userland is. The kernel may be wider.
constexpr std::string_view kShellMark = "@slotbench-shell ";
constexpr size_t kElfPrefixBytes = offsetof(Elf32_Ehdr, e_version);

int ElfMachine(std::string_view program) {
  if (!program.starts_with(ELFMAG) || program.size() < kElfPrefixBytes) return EM_NONE;
  const auto byte = [&](size_t i) {
    return static_cast<uint8_t>(program[offsetof(Elf32_Ehdr, e_machine) + i]);
  };
  return byte(0) | byte(1) << 8;
}

std::string ArchitectureName(int machine) {
  if (machine == EM_ARM) return "armv7";
  if (machine == EM_AARCH64) return "aarch64";
  return machine == EM_X86_64 ? "x86-64" : fmt::format("ELF machine {}", machine);
}

std::string ReadRunner(const std::string& file) { return ReadFile(file, size_t{1} << 30); }

class Device {
 public:
  explicit Device(const DeviceOptions& options) : options_(options), ssh_(SshCommand(options)) {}

  int Userland(double patience_seconds) {
    int machine = EM_NONE;
    const std::string script = fmt::format("echo; printf %s '{}'; head -c {} /proc/$$/exe; echo",
                                           kShellMark, kElfPrefixBytes);
    const auto failure = Shell(script, "", patience_seconds, [&](std::string_view line) {
      if (line.starts_with(kShellMark)) machine = ElfMachine(line.substr(kShellMark.size()));
      return true;
    });
    if (failure) throw std::runtime_error(fmt::format("{}: {}", options_.url, *failure));
    if (machine == EM_NONE) {
      throw std::runtime_error(options_.url + " needs /proc, and a POSIX shell with `head -c`");
    }
    return machine;
  }

  std::optional<std::string> Run(const Target& target, std::string_view request,
                                 double patience_seconds, const LineReader& on_line) {
    const std::string input = ReadRunner(target.runner).append(request);
    std::vector<std::string> launcher(target.launcher.size());
    std::ranges::transform(target.launcher, launcher.begin(), ShellWord);
    std::string script(kRunScript);
    std::ranges::replace(script, '\n', ' ');  // Some login shells allow no new line within quotes.
    std::random_device random;
    script =
        fmt::format(fmt::runtime(script), fmt::arg("parent", Parent()),
                    fmt::arg("name", fmt::format("slotbench-{:08x}{:08x}", random(), random())),
                    fmt::arg("all_bytes", input.size()), fmt::arg("request_bytes", request.size()),
                    fmt::arg("launcher", fmt::format("{}", fmt::join(launcher, " "))));
    return Shell(script, input, patience_seconds, on_line);
  }

 private:
  // As a word of the shell, which no command takes for an option.
  std::string Parent() const {
    const std::string& directory = options_.directory;
    if (directory.empty()) return R"("${TMPDIR:-/tmp}")";
    if (directory == "~" || directory.starts_with("~/")) {
      return R"("$HOME")" + ShellWord(directory.substr(1));
    }
    return ShellWord(directory.starts_with('/') ? directory : "./" + directory);
  }

  // Once the device is lost, the jobs that remain fail at once rather than each in its own time.
  std::optional<std::string> Shell(const std::string& script, std::string_view input,
                                   double patience_seconds, const LineReader& on_line) {
    constexpr int kSshFailed = 255;
    if (lost_) return "not run: the connection was lost";
    std::vector<std::string> command = ssh_;
    command.push_back("exec sh -c " + ShellWord(script));
    bool answered = false;
    const auto failure = RunProcess(
        command, input, patience_seconds,
        [&](std::string_view line) { return answered = true, on_line(line); },
        AfterInput::kHoldOpen);
    if (!failure) return std::nullopt;
    lost_ = failure->exit_status == kSshFailed || (!failure->exit_status && !answered);
    if (!lost_) return failure->reason;
    return fmt::format("the connection {}: {}", answered ? "was lost" : "failed", failure->reason);
  }

  DeviceOptions options_;
  std::vector<std::string> ssh_;
  bool lost_ = false;
};

// The static runners come first: the host's needs its libraries on the device.
std::string ChooseTarget(const Suite& suite, const std::string& url, int userland) {
  for (const bool is_host : {false, true}) {
    for (const Target& target : suite.targets) {
      if (target.portable.empty() || target.timed != is_host) continue;
      // One that was not built is chosen by its name, so that it can say how to build it.
      if (target.unavailable.empty() ? ElfMachine(ReadRunner(target.portable)) == userland
                                     : target.name == ArchitectureName(userland)) {
        return target.name;
      }
    }
  }
  throw std::runtime_error(fmt::format("{} runs {} programs, and this suite has no such runner",
                                       url, ArchitectureName(userland)));
}

// Whether a kernel runs both widths of Arm code is only found out by trying.
bool MayRun(int userland, int program) {
  const auto is_arm = [](int machine) { return machine == EM_ARM || machine == EM_AARCH64; };
  return userland == program || (is_arm(userland) && is_arm(program));
}

}  // namespace

std::vector<std::string> SshCommand(const DeviceOptions& options) {
  // A ProxyCommand gives the names to a shell, so they may hold nothing that it would act on.
  static const std::regex kUrl(R"(ssh://(?:(\w[\w.@-]*)@)?)"
                               R"((?:(\w[\w.-]*)|\[([0-9A-Fa-f:.]+(?:%[\w.-]+)?)\]))"
                               R"((?::(\d{1,5}))?/?)");
  constexpr size_t kMaxUrlBytes = 512;
  std::smatch url;
  if (options.url.size() > kMaxUrlBytes || !std::regex_match(options.url, url, kUrl) ||
      (url[4].matched && (std::stoi(url[4]) < 1 || std::stoi(url[4]) > 65535))) {
    throw UsageError(fmt::format("--device {}: write ssh://[USER@]HOST[:PORT]", options.url));
  }
  std::vector<std::string> command{"ssh"};
  if (url[1].matched) command.insert(command.end(), {"-l", url[1]});
  if (url[4].matched) command.insert(command.end(), {"-p", url[4]});
  static const std::regex kTakesValue("-[BbcDEeFIiJLlmOoPpQRSWw]");
  bool is_value = false;
  for (const std::string& option : options.ssh_options) {
    if (!is_value && !option.starts_with('-')) command.emplace_back("-o");
    command.push_back(option);
    is_value = !is_value && option.size() == 2 && std::regex_match(option, kTakesValue);
  }
  if (is_value) {
    throw UsageError(
        fmt::format("--ssh-option {} needs its value in a second --ssh-option", command.back()));
  }
  // A terminal would alter the bytes that are sent.
  command.insert(command.end(), {"-T", "--", url[url[2].matched ? 2 : 3]});
  return command;
}

void MoveToDevice(const DeviceOptions& options, std::optional<double> timeout_seconds, Suite& suite,
                  std::vector<std::string>& named_targets) {
  const auto named = [&](const Target& target) {
    return std::ranges::count(named_targets, target.name) != 0;
  };
  for (const Target& target : suite.targets) {
    if (named(target) && target.portable.empty()) {
      throw UsageError(
          fmt::format("target {} does not run under Linux on a --device", target.name));
    }
  }
  const auto device = std::make_shared<Device>(options);
  const int userland = device->Userland(timeout_seconds.value_or(60));
  if (named_targets.empty()) named_targets = {ChooseTarget(suite, options.url, userland)};
  for (Target& target : suite.targets) {
    if (!named(target) || !target.unavailable.empty()) continue;
    if (!MayRun(userland, ElfMachine(ReadRunner(target.portable)))) {
      target.unavailable =
          fmt::format("{} runs {} programs", options.url, ArchitectureName(userland));
    }
    target.runner = target.portable;
    target.launcher.clear();
    target.timed = true;
    target.device = options.url;
    target.launch = std::bind_front(&Device::Run, device);
  }
}

}  // namespace slotbench::cli
