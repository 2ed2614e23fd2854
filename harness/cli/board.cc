#include "harness/cli/board.h"

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <system_error>

#include "cycle_model/table_reader.h"
#include "cycle_model/toml_file.h"
#include "harness/cli/errors.h"
#include "harness/cli/files.h"
#include "harness/cli/installation.h"

namespace slotbench::cli {
namespace {

static_assert(std::endian::native == std::endian::little, "the header is copied into an image");

void ReadRam(model::TableReader table, Board& board) {
  board.address = table.Word("address");
  board.header.ram_bytes = table.Integer("megabytes", 4, bare::kMaxMegabytes) * bare::kMegabyte;
  if (board.address % bare::kMegabyte != 0) table.Fail("address", "must be a multiple of 0x100000");
  if (board.address > bare::kVirtualBase - board.header.ram_bytes) {
    table.Fail("address", fmt::format("must let the memory end by {:#x}", bare::kVirtualBase));
  }
  table.RejectUnknownKeys();
}

uint32_t ReadRegisterAddress(model::TableReader& table, const Board& board) {
  const uint32_t address = table.Word("address");
  if (address % 4 != 0) table.Fail("address", "must be a multiple of 4");
  if (address - board.address < board.header.ram_bytes) table.Fail("address", "is within [memory]");
  return address;
}

void ReadUart(model::TableReader table, Board& board) {
  const std::string kind = table.Text("kind");
  if (kind != "pl011" && kind != "16550") table.Fail("kind", R"(must be "pl011" or "16550")");
  board.header.uart = kind == "pl011" ? bare::Uart::kPl011 : bare::Uart::k16550;
  board.header.uart_address = ReadRegisterAddress(table, board);
  table.RejectUnknownKeys();
}

void ReadWrite(model::TableReader table, Board& board) {
  bare::Header& header = board.header;
  if (header.write_count == header.writes.size()) {
    table.Fail("write", fmt::format("may be given {} times at most", header.writes.size()));
  }
  header.writes[header.write_count++] = {ReadRegisterAddress(table, board), table.Word("value")};
  table.RejectUnknownKeys();
}

// It has a name while this process lives, and so never needs to be removed.
class MemoryFile {
 public:
  explicit MemoryFile(std::string_view content) : file_(memfd_create("image", MFD_CLOEXEC)) {
    if (file_ < 0 || write(file_, content.data(), content.size()) != std::ssize(content)) {
      throw std::system_error(errno, std::generic_category(), "cannot hold the image for QEMU");
    }
  }
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile() { close(file_); }

  std::string name() const { return fmt::format("/proc/{}/fd/{}", getpid(), file_); }

 private:
  int file_;
};

}  // namespace

Board ReadBoard(const std::string& name) {
  const std::filesystem::path file = model::LocateToml(name, "", BoardsDirectory());
  std::string text;
  const toml::table parsed = model::ParseToml(file, text);
  model::TableReader table({&parsed});
  Board board;
  board.name = file.stem();
  board.qemu = table.Texts("qemu");
  board.header.emulated = board.qemu.empty() ? 0 : 1;
  ReadRam(table.Table("memory"), board);
  ReadUart(table.Table("uart"), board);
  for (const model::TableReader& write : table.Tables("write", false)) ReadWrite(write, board);
  table.RejectUnknownKeys();
  return board;
}

std::string BareRunner(const Target& target) { return ReadFile(target.runner + ".bin", 1 << 28); }

std::string MakeImage(const Target& target, const Board& board, std::string_view request) {
  std::string image = BareRunner(target);
  bare::Header linked{};
  std::memcpy(&linked, image.data(), std::min(image.size(), sizeof linked));
  if (linked.size != sizeof linked || image.size() < sizeof linked) {
    throw UsageError(
        fmt::format("{}.bin is not for this slotbench; rebuild the suite", target.runner));
  }
  if (image.size() + request.size() + bare::kReservedBytes > board.header.ram_bytes) {
    throw UsageError(fmt::format("the runner and its input do not fit in the {} MB of {}",
                                 board.header.ram_bytes / bare::kMegabyte, board.name));
  }
  bare::Header header = board.header;
  header.branch = linked.branch;
  header.size = linked.size;
  header.request_bytes = static_cast<uint32_t>(request.size());
  std::memcpy(image.data(), &header, sizeof header);
  return image.append(request);
}

Launch OnEmulatedBoard(Board board) {
  return [board = std::move(board)](const Target& target, std::string_view request,
                                    double patience_seconds, const LineReader& on_line) {
    const MemoryFile image(MakeImage(target, board, ""));
    std::vector<std::string> command = target.launcher;
    command.insert(command.end(), board.qemu.begin(), board.qemu.end());
    command.insert(command.end(),
                   {"-device", fmt::format("loader,file={},addr={:#x},cpu-num=0,force-raw=on",
                                           image.name(), board.address)});
    const auto failure = RunProcess(command, request, patience_seconds, on_line);
    return failure ? std::optional(failure->reason) : std::nullopt;
  };
}

Target& BareTarget(Suite& suite) {
  for (Target& target : suite.targets) {
    if (!target.board.empty()) return target;
  }
  throw UsageError(
      fmt::format("--board needs armv7-bare, which suite {} does not have", suite.name));
}

void MoveToBoard(const std::string& name, Suite& suite, std::vector<std::string>& named_targets) {
  Target& target = BareTarget(suite);
  Board board = ReadBoard(name);
  if (board.qemu.empty()) {
    throw UsageError(fmt::format(
        "board {} has no `qemu` options; use boot-image and read-log for it", board.name));
  }
  if (named_targets.empty()) named_targets = {target.name};
  if (std::ranges::count(named_targets, target.name) == 0) {
    throw UsageError(fmt::format("--board needs --target {}", target.name));
  }
  target.launch = OnEmulatedBoard(std::move(board));
}

}  // namespace slotbench::cli
