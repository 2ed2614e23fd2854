// One runner serves every board. It is linked at a fixed virtual address, and finds the board
// described in a header, which the command fills in. In RAM, from where it was loaded:
//
//   header, code, data | request | heap ->       | guard | <- stack | fault stack | page tables
#pragma once

#include <array>
#include <cstdint>

namespace slotbench::bare {

inline constexpr uint32_t kMegabyte = 1 << 20;
inline constexpr uint32_t kVirtualBase = 0xE000'0000;  // As in image.ld.
inline constexpr int kMaxMegabytes = 256;
inline constexpr uint32_t kReservedBytes = kMegabyte;  // All that follows the heap.

enum class Uart : uint32_t { kPl011, k16550 };  // NOLINT(performance-enum-size): a whole word.

struct RegisterWrite {
  uint32_t address;
  uint32_t value;
};

// start.S leaves room for this, and knows the first three fields.
struct Header {
  uint32_t branch;
  uint32_t size;  // Of this header, by which a runner of another version is told.
  uint32_t ram_bytes;
  Uart uart;
  uint32_t uart_address;
  uint32_t emulated;       // If not 0, whatever the PMU counts is not cycles.
  uint32_t request_bytes;  // If 0, the request comes through semihosting.
  uint32_t write_count;
  std::array<RegisterWrite, 12> writes;
};
static_assert(sizeof(Header) == 128);

}  // namespace slotbench::bare
