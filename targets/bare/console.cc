// Newlib's standard streams. Output always goes to the UART. An image with no request of its own
// also reads and writes through semihosting, and so needs QEMU or a debugger.

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>
#include <string_view>

#include "targets/bare/board.h"
#include "targets/bare/log_format.h"
#include "targets/message.h"

namespace slotbench::bare {
namespace {

// The boot loader has set its speed. A 16550's registers are taken to be four bytes apart.
void PutByte(char byte) {
  auto* uart = At<volatile uint32_t>(kUartWindow + slotbench_header.uart_address % kMegabyte);
  constexpr uint32_t kBit5 = 1 << 5;
  const auto full = [&] {
    return slotbench_header.uart == Uart::kPl011 ? (uart[6] & kBit5) != 0   // Flags: TXFF.
                                                 : (uart[5] & kBit5) == 0;  // Line status: THRE.
  };
  while (full()) {
  }
  uart[0] = static_cast<uint8_t>(byte);
}

void Put(std::string_view text) { std::ranges::for_each(text, PutByte); }

// Writes one stream in the form of log_format.h.
class LogWriter {
 public:
  constexpr explicit LogWriter(std::string_view prefix) : prefix_(prefix) {}

  void Write(char c) {
    if (c == '\n') return EndLine();
    if (column_ == 0) Put(prefix_);
    if (column_ < kMessageMark.size() && c != kMessageMark[column_]) marked_ = false;
    ++column_;
    line_sum_ = Checksum({&c, 1}, line_sum_);
    PutByte(c);
  }

 private:
  void EndLine() {
    if (marked_ && column_ > kMessageMark.size()) {
      sum_ = line_sum_;
      Put(kChecksumMark);
      for (int shift = 28; shift >= 0; shift -= 4) PutByte("0123456789abcdef"[sum_ >> shift & 15]);
    }
    if (column_ > 0 || sum_ == kFirstChecksum) Put("\r\n");
    column_ = 0;
    marked_ = true;
    line_sum_ = sum_;
  }

  std::string_view prefix_;
  size_t column_ = 0;
  bool marked_ = true;
  uint32_t sum_ = kFirstChecksum;
  uint32_t line_sum_ = kFirstChecksum;
};

constinit LogWriter log_output("");
constinit LogWriter log_errors(kErrorMark);

bool Semihosted() { return slotbench_header.request_bytes == 0; }

enum class Call : uint8_t { kOpen = 0x01, kWrite = 0x05, kRead = 0x06, kExit = 0x20 };

[[gnu::target("arm"), gnu::noinline]] uint32_t Semihost(Call call,
                                                        std::array<uint32_t, 3> arguments) {
  register uint32_t r0 asm("r0") = static_cast<uint32_t>(call);
  register const uint32_t* r1 asm("r1") = arguments.data();
  asm volatile("svc #0x123456" : "+r"(r0) : "r"(r1) : "lr", "memory");
  return r0;
}

// Returns how many bytes moved. The host's three streams are one name, opened in three modes.
size_t Transfer(Call call, int file, const void* data, size_t bytes) {
  constexpr std::string_view kName = ":tt";
  const auto open = [&](uint32_t mode) {
    return Semihost(Call::kOpen, {AddressOf(kName.data()), mode, kName.size()});
  };
  static const std::array kHandles{open(0), open(4), open(8)};
  return bytes - Semihost(call, {kHandles.at(file), AddressOf(data), bytes});
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): newlib calls these.
extern "C" {

int _read(int file, void* data, size_t bytes) {
  if (Semihosted()) return static_cast<int>(Transfer(Call::kRead, file, data, bytes));
  static std::string_view unread(&slotbench_request, slotbench_header.request_bytes);
  const size_t count = unread.copy(static_cast<char*>(data), bytes);
  unread.remove_prefix(count);
  return static_cast<int>(count);
}

int _write(int file, const void* data, size_t bytes) {
  if (Semihosted()) bytes = Transfer(Call::kWrite, file, data, bytes);
  for (const char c : std::string_view(static_cast<const char*>(data), bytes)) {
    (file == STDERR_FILENO ? log_errors : log_output).Write(c);
  }
  return static_cast<int>(bytes);
}

void _exit(int status) {
  constexpr uint32_t kApplicationExit = 0x20026;
  if (Semihosted()) Semihost(Call::kExit, {kApplicationExit, static_cast<uint32_t>(status)});
  Put("slotbench has stopped; reset the board.\r\n");
  for (;;) asm volatile("wfi");
}

// Only abort sends a signal.
int _kill(int /*process*/, int /*signal*/) { Die("crashed (Aborted)"); }
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

void Die(const char* message) {
  for (const std::string_view text : {"\n", message, "\n"}) {
    _write(STDERR_FILENO, text.data(), text.size());
  }
  _exit(1);
}

}  // namespace slotbench::bare
