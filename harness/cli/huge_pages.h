// Touching an image's memory for the first time takes longer than matching it, if the kernel hands
// it over 4 KB at a time.
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <memory>

namespace slotbench::cli {

// It is only advice, which a system may ignore.
inline void PreferHugePages(void* memory, size_t bytes) {
  constexpr size_t kHugePage = 2 << 20;
  if (std::align(kHugePage, kHugePage, memory, bytes) == nullptr) return;
  madvise(memory, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
}

template <class Container>
void ReserveInHugePages(Container& container, size_t count) {
  container.reserve(count);
  PreferHugePages(container.data(), count * sizeof(typename Container::value_type));
}

}  // namespace slotbench::cli
