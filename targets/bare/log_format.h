// What the runner prints on a UART. A serial line loses characters and whole lines, so each message
// ends in a checksum of itself and of all the messages before it:
//
//   @slotbench {"event":"exact"} #1c9e04b7
//   @slotbench-error crashed (data abort at address 0x00000000, pc 0xe0001a2c)
#pragma once

#include <cstdint>
#include <string_view>

namespace slotbench::bare {

inline constexpr std::string_view kErrorMark = "@slotbench-error ";
inline constexpr std::string_view kChecksumMark = " #";

// FNV-1a. A message counts from the start of its mark.
inline constexpr uint32_t kFirstChecksum = 0x811C9DC5;
constexpr uint32_t Checksum(std::string_view text, uint32_t sum = kFirstChecksum) {
  for (const char c : text) sum = (sum ^ static_cast<uint8_t>(c)) * 0x01000193;
  return sum;
}

}  // namespace slotbench::bare
