// The page tables and the heap. All of RAM is mapped in small pages, so that any can be a guard.

#include <malloc.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <utility>

#include "targets/bare/board.h"
#include "targets/platform.h"

namespace slotbench::bare {
namespace {

constexpr uint32_t kPageBytes = 4096;
constexpr uint32_t kSections = 4096;
constexpr uint32_t kPagesInSection = kMegabyte / kPageBytes;

struct PageTables {
  std::array<uint32_t, kSections> sections;
  std::array<uint32_t, kMaxMegabytes * kPagesInSection> pages;
};
static_assert(sizeof(PageTables) == 0x44000, "start.S puts the stacks below the tables");

// Short descriptors. RAM is write-back and write-allocate, at both levels.
constexpr uint32_t kPointsToPages = 0x001;
constexpr uint32_t kRamSection = 0x140E;
constexpr uint32_t kDeviceSection = 0x0416;
constexpr uint32_t kRamPage = 0x05C;
constexpr uint32_t kPageAccess = 0x202;
enum class Access : uint16_t { kNone = 0, kCode = 0x202, kData = 0x002 };

PageTables& TablesOf(const Header& header) {
  return *At<PageTables>(AddressOf(&header) + header.ram_bytes - sizeof(PageTables));
}

// The table walker does not look in the first-level cache.
void SetEntry(uint32_t& entry, uint32_t value, uint32_t mapped_address) {
  entry = value;
  asm volatile(
      "mcr p15, 0, %0, c7, c10, 1\n dsb\n"  // Clean its line.
      "mcr p15, 0, %1, c8, c7, 1\n"         // Drop its TLB entry,
      "mcr p15, 0, %1, c7, c5, 6\n"         // and the branch predictions.
      "dsb\n isb"
      :
      : "r"(&entry), "r"(mapped_address)
      : "memory");
}

void SetAccess(uint32_t page, Access access) {
  uint32_t& entry = TablesOf(slotbench_header).pages[(page - kVirtualBase) / kPageBytes];
  SetEntry(entry, (entry & ~kPageAccess) | static_cast<uint32_t>(access), page);
}

void SetGuards(std::span<std::byte> memory, Access access) {
  SetAccess(AddressOf(memory.data()) - kPageBytes, access);
  SetAccess(AddressOf(memory.data()) + memory.size(), access);
}

uint32_t HeapEnd() { return kVirtualBase + slotbench_header.ram_bytes - kReservedBytes; }

}  // namespace

uint32_t BuildPageTables(const Header& loaded) {
  PageTables& tables = TablesOf(loaded);
  const uint32_t base = AddressOf(&loaded);
  tables.sections.fill(0);
  for (uint32_t page = 0; page < loaded.ram_bytes / kPageBytes; ++page) {
    tables.pages[page] =
        (base + page * kPageBytes) | kRamPage | static_cast<uint32_t>(Access::kData);
  }
  for (uint32_t section = 0; section < loaded.ram_bytes / kMegabyte; ++section) {
    tables.sections[kVirtualBase / kMegabyte + section] =
        AddressOf(&tables.pages[section * kPagesInSection]) | kPointsToPages;
  }
  tables.sections[kUartWindow / kMegabyte] =
      loaded.uart_address / kMegabyte * kMegabyte | kDeviceSection;
  // For the few instructions between switching the MMU on and jumping to the virtual address.
  tables.sections[base / kMegabyte] = base | kRamSection;
  return AddressOf(&tables);
}

void ProtectMemory(uint32_t load_address) {
  SetEntry(TablesOf(slotbench_header).sections[load_address / kMegabyte], 0, load_address);
  for (uint32_t page = kVirtualBase; page < AddressOf(&slotbench_data); page += kPageBytes) {
    SetAccess(page, Access::kCode);
  }
  // Wide enough that a large frame does not step over it.
  for (uint32_t page = 0; page < 16; ++page)
    SetAccess(HeapEnd() + page * kPageBytes, Access::kNone);
}

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): newlib calls it.
extern "C" void* _sbrk(std::ptrdiff_t change) {
  static uint32_t top = (AddressOf(&slotbench_request) + slotbench_header.request_bytes + 7) & ~7U;
  if (change > static_cast<std::ptrdiff_t>(HeapEnd() - top)) {
    errno = ENOMEM;
    return At<void>(~uint32_t{0});
  }
  return At<void>(std::exchange(top, top + change));
}

}  // namespace slotbench::bare

namespace slotbench::platform {

std::span<std::byte> MapGuarded(size_t bytes) {
  using bare::kPageBytes;
  const size_t usable = (bytes / kPageBytes + 1) * kPageBytes;
  auto* block = static_cast<std::byte*>(memalign(kPageBytes, usable + 2 * kPageBytes));
  if (block == nullptr) return {};
  const std::span memory(block + kPageBytes, usable);
  std::ranges::fill(memory, std::byte{0});
  bare::SetGuards(memory, bare::Access::kNone);
  return memory;
}

void Unmap(std::span<std::byte> memory) {
  bare::SetGuards(memory, bare::Access::kData);
  free(memory.data() - bare::kPageBytes);
}

}  // namespace slotbench::platform
