// What the parts of the bare-metal platform give one another.
#pragma once

#include <cstdint>

#include "targets/bare/image.h"

// From start.S and image.ld.
extern "C" const slotbench::bare::Header slotbench_header;
extern "C" char slotbench_data;
extern "C" char slotbench_request;

namespace slotbench::bare {

// The megabyte that holds the UART appears here.
inline constexpr uint32_t kUartWindow = kVirtualBase + kMaxMegabytes * kMegabyte;

template <typename T>
T* At(uint32_t address) {
  return reinterpret_cast<T*>(address);  // NOLINT(performance-no-int-to-ptr): a memory map.
}

inline uint32_t AddressOf(const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); }

// With the MMU still off, so it may use no global. Returns the address of the first-level table.
uint32_t BuildPageTables(const Header& loaded);

// Then takes away what a stray access should not find.
void ProtectMemory(uint32_t load_address);

// With no heap and no stdio, since either may be what is damaged.
[[noreturn]] void Die(const char* message);

}  // namespace slotbench::bare
