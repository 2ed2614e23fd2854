#pragma once

#include <slotbench/benchmark.h>

#include <cstring>
#include <string>
#include <vector>

namespace slotbench::suite {

// An output for a list, a row for each element. A list of another length shows in the count.
template <typename T>
class ListOutput {
 public:
  ListOutput(Case& c, const std::string& name, size_t length)
      : count_(c.Output<uint32_t>("count of " + name, 1, 1).data),
        length_(length),
        words_(c.Output<Word>(name, static_cast<int>(length * sizeof(T) / sizeof(Word)), 1).data) {}

  void Write(const std::vector<T>& list) const {
    *count_ = static_cast<uint32_t>(list.size());
    if (list.size() == length_ && length_ > 0) {
      std::memcpy(words_, list.data(), length_ * sizeof(T));
    }
  }

 private:
  using Word = std::conditional_t<sizeof(T) == 1, uint8_t, uint32_t>;

  uint32_t* count_;
  size_t length_;
  Word* words_;
};

}  // namespace slotbench::suite
