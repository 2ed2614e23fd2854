#include "harness/probes/mock_board.h"

#include <fmt/core.h>
#include <netinet/in.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "harness/cli/files.h"
#include "harness/probes/command.h"

namespace slotbench::testing {
namespace {

bool Eventually(const std::function<bool()>& condition) {
  for (int attempt = 0; attempt < 1000; ++attempt) {
    if (condition()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return false;
}

constexpr std::string_view kSetUp = R"sh(
  set -e
  mkdir -m 700 "{folder}"
  cd "{folder}"
  mkdir -m 700 .ssh bin tmp
  busybox --install -s bin
  ssh-keygen -q -t ed25519 -N '' -f key
  cp key.pub .ssh/authorized_keys
  chmod 600 .ssh/authorized_keys
  echo "board $(dropbearkey -t ed25519 -f host_key 2>/dev/null | grep ^ssh-)" >known_hosts
  echo "tester:x:$(id -u):$(id -g)::$PWD:/bin/sh" >passwd
  echo "tester:x:$(id -g):" >group
  printf '%s\n' "IdentityFile $PWD/key" "IdentitiesOnly yes" "IdentityAgent none" "BatchMode yes" \
    "UserKnownHostsFile $PWD/known_hosts" "GlobalKnownHostsFile /dev/null" "HostKeyAlias board" \
    "KexAlgorithms curve25519-sha256" >config
)sh";

// Dropbear looks for keys in the user's home, so nss_wrapper gives it a user whose home is here.
constexpr std::string_view kServe = R"sh(
  cd "{folder}"
  PATH=$PATH:/usr/sbin LD_PRELOAD=libnss_wrapper.so NSS_WRAPPER_PASSWD=$PWD/passwd \
    NSS_WRAPPER_GROUP=$PWD/group exec dropbear -F -E -s -j -k -W 1000000 -p 127.0.0.1:{port} \
    -r host_key -P "$PWD/pid" -c "PATH=$PWD/bin TMPDIR=$PWD/tmp exec $PWD/bin/session" 2>server.log
)sh";

}  // namespace

ClosedPort::ClosedPort() : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  socklen_t size = sizeof address;
  REQUIRE(bind(socket_, reinterpret_cast<sockaddr*>(&address), size) == 0);
  REQUIRE(getsockname(socket_, reinterpret_cast<sockaddr*>(&address), &size) == 0);
  number_ = ntohs(address.sin_port);
}

ClosedPort::~ClosedPort() { close(socket_); }

MockBoard::MockBoard() {
  static int boards = 0;
  folder_ = Temporary() / fmt::format("board{}", ++boards);
  const std::string folder = folder_;
  REQUIRE(std::system(fmt::format(kSetUp, fmt::arg("folder", folder)).c_str()) == 0);
  Replace("session", R"(exec sh -c "$SSH_ORIGINAL_COMMAND")");
  const std::string serve =
      fmt::format(kServe, fmt::arg("folder", folder), fmt::arg("port", port_));
  server_ = fork();
  REQUIRE(server_ >= 0);
  if (server_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    execl("/bin/sh", "sh", "-c", serve.c_str(), nullptr);
    _exit(127);
  }
  // It writes this once it is listening.
  REQUIRE(Eventually([&] { return exists(folder_ / "pid"); }));
}

MockBoard::~MockBoard() {
  kill(server_, SIGKILL);
  waitpid(server_, nullptr, 0);
}

std::string MockBoard::Options(int port) const {
  return fmt::format(" --device ssh://tester@127.0.0.1:{} --ssh-option=-F --ssh-option {}/config ",
                     port, folder_.string());
}

void MockBoard::Replace(const std::string& command, const std::string& script) const {
  const std::filesystem::path file = folder_ / "bin" / command;
  remove(file);
  cli::WriteFile(file, fmt::format("#!{}/bin/sh\n{}\n", folder_.string(), script));
  permissions(file, std::filesystem::perms::owner_all);
}

bool MockBoard::BecomesClean() const {
  const auto runs_from_tmp = [&](const std::filesystem::path& process) {
    std::error_code not_a_process;
    return read_symlink(process / "exe", not_a_process)
        .string()
        .starts_with((folder_ / "tmp").string());
  };
  return Eventually([&] {
    return is_empty(folder_ / "tmp") &&
           std::ranges::none_of(std::filesystem::directory_iterator("/proc"), runs_from_tmp);
  });
}

}  // namespace slotbench::testing
