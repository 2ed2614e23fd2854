// The few functions of Highway's library that kernels call, for targets that have only its headers.

#include <hwy/aligned_allocator.h>
#include <hwy/base.h>

#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <new>

namespace hwy {

void Abort(const char* file, int line, const char* format, ...) {
  std::fprintf(stderr, "%s:%d: ", file, line);
  va_list arguments;
  va_start(arguments, format);
  std::vfprintf(stderr, format, arguments);
  va_end(arguments);
  std::fputc('\n', stderr);
  std::abort();
}

void* AllocateAlignedBytes(size_t payload_size, AllocPtr alloc_ptr, void* /*opaque_ptr*/) {
  if (alloc_ptr != nullptr) HWY_ABORT("custom allocators are not supported on this target");
  return ::operator new(payload_size, std::align_val_t{HWY_ALIGNMENT}, std::nothrow);
}

void FreeAlignedBytes(const void* aligned_pointer, FreePtr /*free_ptr*/, void* /*opaque_ptr*/) {
  ::operator delete(const_cast<void*>(aligned_pointer), std::align_val_t{HWY_ALIGNMENT});
}

}  // namespace hwy
