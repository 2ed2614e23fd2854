#include <sys/mman.h>
#include <unistd.h>

#include "targets/platform.h"

namespace slotbench::platform {
namespace {

size_t PageBytes() { return static_cast<size_t>(sysconf(_SC_PAGESIZE)); }

}  // namespace

std::span<std::byte> MapGuarded(size_t bytes) {
  const size_t page = PageBytes();
  const size_t usable = (bytes / page + 1) * page;
  void* mapping = mmap(nullptr, usable + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) return {};
  const std::span memory(static_cast<std::byte*>(mapping) + page, usable);
  if (mprotect(memory.data(), usable, PROT_READ | PROT_WRITE) == 0) return memory;
  Unmap(memory);
  return {};
}

void Unmap(std::span<std::byte> memory) {
  munmap(memory.data() - PageBytes(), memory.size() + 2 * PageBytes());
}

}  // namespace slotbench::platform
