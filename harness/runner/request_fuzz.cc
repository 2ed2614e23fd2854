// Any bytes either stop the runner with a message, or give requests with frames of the size named.

#include <cassert>
#include <memory>
#include <stdexcept>

#include "harness/runner/request.h"

// A runner would exit.
void slotbench::Fail(const char* message) { throw std::runtime_error(message); }

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> input(
      fmemopen(const_cast<char*>(data), size, "rb"), std::fclose);
  try {
    for (slotbench::Request request; !request.last;) {
      request = slotbench::ReadRequest(input.get(), std::move(request));
      for (const std::vector<uint8_t>& frame : request.frames) {
        assert(std::ssize(frame) == int64_t{request.width} * request.height);
      }
    }
  } catch (const std::runtime_error&) {
    return 0;
  }
  return 0;
}
