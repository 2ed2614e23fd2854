#pragma once

#include <cstddef>
#include <memory>

namespace slotbench {

// Working memory that an object keeps from frame to frame.
class Scratch {
 public:
  static constexpr std::size_t kAlignment = 128;

  // At least `bytes` of unspecified content, valid until the next call; null if memory ran out.
  std::byte* Reserve(std::size_t bytes);

  std::size_t size() const { return memory_ ? size_ : 0; }

 private:
  struct Free {
    void operator()(std::byte* memory) const;
  };

  std::unique_ptr<std::byte, Free> memory_;
  std::size_t size_ = 0;
};

}  // namespace slotbench
