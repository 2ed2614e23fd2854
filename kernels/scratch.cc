#include <slotbench/scratch.h>

#include <new>

namespace slotbench {

std::byte* Scratch::Reserve(std::size_t bytes) {
  if (!memory_ || bytes > size_) {
    memory_.reset();
    memory_.reset(
        static_cast<std::byte*>(::operator new(bytes, std::align_val_t{kAlignment}, std::nothrow)));
    size_ = bytes;
  }
  return memory_.get();
}

void Scratch::Free::operator()(std::byte* memory) const {
  ::operator delete(memory, std::align_val_t{kAlignment});
}

}  // namespace slotbench
